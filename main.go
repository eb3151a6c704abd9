// Relight finds the provably shortest solution of toggle puzzles.
//
// Run "relight --help" for its commands. Go programs call package
// [relight/solve] instead.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"relight/internal/cli"
)

func main() {
	// The first signal ends the search, and the best answer is still printed. It
	// also restores the default, so that a second one ends the program at once.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	os.Exit(cli.Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
