//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// READ loads the entries of one child for a group. They all lie in one group of that child, which the
// high bits of the index select. VPERMD puts them in order, and looks only at the low three bits.
#define READ(side, start, indices, table, entries) \
	MOVL         side(R8), AX;            \
	XORL         start, AX;               \
	ANDL         $~7, AX;                 \
	VPBROADCASTD side(R8), entries;       \
	VPXOR        indices, entries, entries; \
	VPERMD       (table)(AX*4), entries, entries

// func lowerAVX2(f *block, weights, left, right *uint32, groups int, startLeft, startRight uint32)
TEXT ·lowerAVX2(SB), NOSPLIT, $0-48
	MOVQ f+0(FP), BX
	MOVQ weights+8(FP), DI
	MOVQ left+16(FP), SI
	MOVQ right+24(FP), DX
	MOVQ groups+32(FP), CX
	MOVL startLeft+40(FP), R10
	MOVL startRight+44(FP), R11
	LEAQ block_groups(BX), R8
	LEAQ block_lowered(BX), R9

	// Y4 and Y5 hold the indices of the first group.
	VMOVD        R10, X4
	VMOVD        R11, X5
	VPBROADCASTD X4, Y4
	VPBROADCASTD X5, Y5
	VPXOR        block_leftLanes(BX), Y4, Y4
	VPXOR        block_rightLanes(BX), Y5, Y5

group:
	READ(direction_left, R10, Y4, SI, Y0)
	READ(direction_right, R11, Y5, DX, Y1)
	VPADDD    Y0, Y1, Y0
	VMOVDQU   (DI), Y1
	VPCMPGTD  Y0, Y1, Y2
	VPMINSD   Y0, Y1, Y1
	VMOVDQU   Y1, (DI)
	VMOVMSKPS Y2, AX
	MOVB      AX, (R9)

	ADDQ $direction__size, R8
	ADDQ $32, DI
	INCQ R9
	DECQ CX
	JNZ  group

	VZEROUPPER
	RET
