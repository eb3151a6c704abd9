//go:build !purego

package treewidth

import (
	"unsafe"

	"relight/internal/base/cpu"
)

func (f *filler[W]) lower(weights, left, right []W, start direction) {
	if !cpu.AVX2 || unsafe.Sizeof(weights[0]) != 4 || len(weights) < lanes {
		f.lowerGo(weights, left, right, start)
		return
	}
	f.lowered[0] = 0 // a small block leaves some of its bytes unwritten
	first := func(table []W) *uint32 { return (*uint32)(unsafe.Pointer(&table[0])) }
	lowerAVX2(&f.block, first(weights), first(left), first(right), len(weights)/lanes, uint32(start.left), uint32(start.right))
}

// lowerAVX2 reads whole groups, so a table must have room for one even if it is smaller.
//
//go:noescape
func lowerAVX2(f *block, weights, left, right *uint32, groups int, startLeft, startRight uint32)
