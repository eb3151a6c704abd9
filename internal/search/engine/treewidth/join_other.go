//go:build !amd64 || purego

package treewidth

func (f *filler[W]) lower(weights, left, right []W, start direction) {
	f.lowerGo(weights, left, right, start)
}
