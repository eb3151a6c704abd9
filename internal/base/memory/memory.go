//go:build !js

// Package memory holds the one figure from which the solver's limits on memory follow.
package memory

// Budget is the most bytes that the largest structure of a search may take. Each limit is a share of it. It is a
// constant, and not what the machine has, since a limit decides which engine runs, and shards must agree on that.
const Budget = 1 << 30
