//go:build !amd64 || purego

package gf2

func addWords(dst, src []uint64) { addWordsGo(dst, src) }

func extendTable(dst, src [][stripWords]uint64, row *[stripWords]uint64) {
	extendTableGo(dst, src, row)
}

func addSums(rows []uint64, stride, width int, recipes []uint64, tables *sumTables) {
	addSumsGo(rows, stride, 0, width, recipes, tables)
}
