//go:build !purego

package branch

import "relight/internal/cpu"

func expand[L lane](children []L, origins []int32, parents, row []L, threshold int) int {
	narrowRow, narrow := any(&row[0]).(*int8)
	if !narrow || !cpu.AVX2 {
		return expandGo(children, origins, parents, row, threshold)
	}
	to, from, count := any(&children[0]).(*int8), any(&parents[0]).(*int8), len(parents)/len(row)
	switch len(row) {
	case 64:
		return expand64AVX2(to, &origins[0], from, narrowRow, count, threshold)
	case 96:
		return expand96AVX2(to, &origins[0], from, narrowRow, count, threshold)
	}
	return expandAVX2(to, &origins[0], from, narrowRow, count, threshold, len(row))
}

//go:noescape
func expandAVX2(children *int8, origins *int32, parents, row *int8, count, threshold, stride int) int

//go:noescape
func expand64AVX2(children *int8, origins *int32, parents, row *int8, count, threshold int) int

//go:noescape
func expand96AVX2(children *int8, origins *int32, parents, row *int8, count, threshold int) int
