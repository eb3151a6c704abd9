//go:build !amd64 || purego

package meet

func (t *table) countMisses(probes, offset []uint64, radius int) int {
	return t.countMissesGo(probes, offset, radius)
}
