//go:build !purego

#include "textflag.h"

// func addWordsAVX2(dst, src *uint64, vectors int)
TEXT ·addWordsAVX2(SB), NOSPLIT, $0-24
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ vectors+16(FP), CX

next:
	VMOVDQU (SI), Y0
	VPXOR   (DI), Y0, Y0
	VMOVDQU Y0, (DI)
	ADDQ    $32, SI
	ADDQ    $32, DI
	DECQ    CX
	JNZ     next
	VZEROUPPER
	RET

#define EXTEND(offset, part) \
	VPXOR   offset(SI), part, Y4; \
	VMOVDQU Y4, offset(DI)

// func extendTableAVX2(dst, src, row *[16]uint64, entries int)
TEXT ·extendTableAVX2(SB), NOSPLIT, $0-32
	MOVQ    dst+0(FP), DI
	MOVQ    src+8(FP), SI
	MOVQ    row+16(FP), AX
	MOVQ    entries+24(FP), CX
	VMOVDQU (AX), Y0
	VMOVDQU 32(AX), Y1
	VMOVDQU 64(AX), Y2
	VMOVDQU 96(AX), Y3

next:
	EXTEND(0, Y0)
	EXTEND(32, Y1)
	EXTEND(64, Y2)
	EXTEND(96, Y3)
	ADDQ $128, SI
	ADDQ $128, DI
	DECQ CX
	JNZ  next
	VZEROUPPER
	RET

// LOOKUP adds the entry for one byte of the recipe. An entry takes 128 bytes,
// and a table 32768.
#define LOOKUP(index) \
	MOVBLZX index(SI), AX;                      \
	SHLQ    $7, AX;                             \
	VPXOR   (index*32768)(BX)(AX*1), Y0, Y0;    \
	VPXOR   (index*32768+32)(BX)(AX*1), Y1, Y1; \
	VPXOR   (index*32768+64)(BX)(AX*1), Y2, Y2; \
	VPXOR   (index*32768+96)(BX)(AX*1), Y3, Y3

// func addSumsAVX2(rows *uint64, stride, vectors int, recipes *uint64, count int, tables *sumTables)
//
// It always sums whole entries, and writes back the first 1 to 4 vectors.
TEXT ·addSumsAVX2(SB), NOSPLIT, $0-48
	MOVQ rows+0(FP), DI
	MOVQ stride+8(FP), DX
	MOVQ vectors+16(FP), R8
	MOVQ recipes+24(FP), SI
	MOVQ count+32(FP), CX
	MOVQ tables+40(FP), BX
	SHLQ $3, DX

row:
	// Rows lie too far apart for the processor to see the next ones coming.
	PREFETCHT0 (DI)(DX*8)
	PREFETCHT0 64(DI)(DX*8)
	PREFETCHT0 127(DI)(DX*8)
	VPXOR      Y0, Y0, Y0
	VPXOR      Y1, Y1, Y1
	VPXOR      Y2, Y2, Y2
	VPXOR      Y3, Y3, Y3
	LOOKUP(0)
	LOOKUP(1)
	LOOKUP(2)
	LOOKUP(3)
	LOOKUP(4)
	LOOKUP(5)
	LOOKUP(6)
	LOOKUP(7)
	VPXOR      (DI), Y0, Y0
	VMOVDQU    Y0, (DI)
	CMPQ       R8, $2
	JB         next
	VPXOR      32(DI), Y1, Y1
	VMOVDQU    Y1, 32(DI)
	JE         next
	VPXOR      64(DI), Y2, Y2
	VMOVDQU    Y2, 64(DI)
	CMPQ       R8, $4
	JB         next
	VPXOR      96(DI), Y3, Y3
	VMOVDQU    Y3, 96(DI)

next:
	ADDQ DX, DI
	ADDQ $8, SI
	DECQ CX
	JNZ  row
	VZEROUPPER
	RET
