//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Four plus the ones in each nibble, and four less them.
DATA nibbles<>+0(SB)/8, $0x0706060506050504
DATA nibbles<>+8(SB)/8, $0x0807070607060605
DATA nibbles<>+16(SB)/8, $0x0102020302030304
DATA nibbles<>+24(SB)/8, $0x0001010201020203
DATA nibbles<>+32(SB)/8, $0x0f0f0f0f0f0f0f0f
GLOBL nibbles<>(SB), RODATA|NOPTR, $40

#define PLUS Y15
#define MINUS Y14
#define LOW Y13
#define LIMIT Y12
#define OFFSET Y11

// DISTANCES puts the distances from probe to the four words at address into out. It looks up the low
// nibbles in PLUS and the high ones in MINUS, so that one sum of differences adds up all sixteen.
#define DISTANCES(address, probe, out, spare) \
	VPXOR   address, probe, out; \
	VPSRLQ  $4, out, spare;      \
	VPAND   LOW, out, out;       \
	VPAND   LOW, spare, spare;   \
	VPSHUFB out, PLUS, out;      \
	VPSHUFB spare, MINUS, spare; \
	VPSADBW spare, out, out

// func countMissesAVX2(t *table, probes *uint64, count int, offset *uint64, stride, radius int) int
TEXT ·countMissesAVX2(SB), NOSPLIT, $0-56
	MOVQ           t+0(FP), AX
	MOVQ           table_mask(AX), R8
	MOVQ           table_starts(AX), R9
	MOVQ           table_words(AX), R10
	MOVQ           table_plane(AX), R11
	MOVQ           probes+8(FP), SI
	MOVQ           offset+24(FP), DI
	MOVQ           stride+32(FP), R12
	MOVQ           radius+40(FP), AX
	INCQ           AX
	VMOVQ          AX, X0
	VPBROADCASTQ   X0, LIMIT
	VBROADCASTI128 nibbles<>+0(SB), PLUS
	VBROADCASTI128 nibbles<>+16(SB), MINUS
	VPBROADCASTQ   nibbles<>+32(SB), LOW
	VPBROADCASTQ   8(DI), OFFSET
	XORQ           R13, R13                 // the probes skipped

	PCALIGN $32

probe:
	MOVQ         (SI), AX
	XORQ         (DI), AX
	ANDQ         R8, AX
	MOVL         (R9)(AX*4), BX  // the place
	MOVL         4(R9)(AX*4), CX // the end of the bucket
	VPBROADCASTQ 8(SI), Y0
	VPXOR        OFFSET, Y0, Y0

eight:
	LEAQ (R10)(BX*8), DX
	DISTANCES((DX), Y0, Y1, Y3)
	DISTANCES(32(DX), Y0, Y2, Y4)
	CMPQ R12, $2
	JNE  wide

compare:
	VPMINUD   Y1, Y2, Y1
	VPCMPGTQ  Y1, LIMIT, Y1
	VMOVMSKPD Y1, AX
	TESTL     AX, AX
	JNZ       done
	ADDQ      $const_lanes, BX
	CMPQ      BX, CX
	JB        eight
	LEAQ      (SI)(R12*8), SI
	INCQ      R13
	CMPQ      R13, count+16(FP)
	JB        probe

done:
	MOVQ R13, ret+48(FP)
	VZEROUPPER
	RET

wide:
	MOVQ $2, AX

word:
	LEAQ         (DX)(R11*8), DX
	VPBROADCASTQ (SI)(AX*8), Y5
	VPBROADCASTQ (DI)(AX*8), Y6
	VPXOR        Y6, Y5, Y5
	DISTANCES((DX), Y5, Y6, Y3)
	DISTANCES(32(DX), Y5, Y7, Y4)
	VPADDQ       Y6, Y1, Y1
	VPADDQ       Y7, Y2, Y2
	INCQ         AX
	CMPQ         AX, R12
	JB           word
	JMP          compare
