//go:build !purego

package meet

import "relight/internal/base/cpu"

// countMisses is countMissesGo, except that it may stop early, at a probe that is near an entry just past its
// bucket.
func (t *table) countMisses(probes, offset []uint64, radius int) int {
	if !cpu.AVX2 {
		return t.countMissesGo(probes, offset, radius)
	}
	return countMissesAVX2(t, &probes[0], len(probes)/len(offset), &offset[0], len(offset), radius)
}

//go:noescape
func countMissesAVX2(t *table, probes *uint64, count int, offset *uint64, stride, radius int) int
