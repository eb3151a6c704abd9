package treewidth

import "relight/internal/base/memory"

// Limits, past which the engine has no plan.
const (
	// maxBytes bounds the tables and the record of their choices.
	maxBytes = memory.Budget
	// The entries that optima go through take 4 bytes each, and those of a live table a long number each.
	maxReached        = 1 << 27
	maxReachedInTable = 1 << 22
	// maxLeaves bounds the network, whose planning takes some 150 bytes for each leaf. The largest tree
	// that can be read has three quarters as many.
	maxLeaves = 1 << 24
	// maxOpen is the most open links of a subtree. With those of one more leaf they fit a word.
	maxOpen = 64 - maxUnsplit
	// hopelessSums is where annealing can no longer bring a schedule within reach.
	hopelessSums = 1 << 46
)

// Planning.
const (
	// maxUnsplit is the most bulbs of a press that is one leaf. Fewer leaves anneal better.
	maxUnsplit = 4
	// thinDegree is the degree up to which links are closed before a sweep. That takes off any tree.
	thinDegree = maxUnsplit - 1

	// A system is dense if its presses toggle at least denseLength bulbs, and one in denseLength.
	denseLength = 8

	// rivalShare is the share of the rival's time that planning may take.
	rivalShare = 0.25
	// A kernel of at most fewVectors, or of fewBits, is written out at next to no cost. The rivals for its
	// parts are then known, and they are mostly quicker than the one for the whole problem.
	fewVectors = 32
	fewBits    = 1 << 22

	// A large system is first judged by a neighbourhood of firstSample entries, which on a grid is about
	// 40 presses across, and then by ones that are sampleGrowth times as large, up to lastSample.
	firstSample  = 1 << 13
	lastSample   = 1 << 16
	sampleGrowth = 8
)

// Annealing. It goes in rounds, each twice as long as the last.
const (
	// maxAnnealedLinks bounds the sets of links, which every move goes through.
	maxAnnealedLinks = 1 << 12
	firstPasses      = 32
	// Within a round the coldness rises from first to last. Starting below about 4 melts a strip's tree.
	firstColdness = 6
	lastColdness  = 20
	// sumsPerJoin is added to the cost of each join, so that small subtrees move freely.
	sumsPerJoin = 32
	// A round fails unless it makes the tree minGain times cheaper, and maxFailures in a row end it.
	minGain     = 1.25
	maxFailures = 3
	// sweepLead is the factor by which a sweep must beat minimum degree to be the tree that is annealed.
	// A tree that branches already improves far sooner.
	sweepLead = 16
	// annealingRatio is how many times as long as a run annealing may take. It is above 1 as a pack of
	// puzzles pays for it once.
	annealingRatio = 2
	// Before it is chosen, the engine anneals for at most planningSeconds, and a run goes on from there.
	planningSeconds = 5
	// If the answer is short, an engine that has not been asked yet may be far quicker. So the time starts
	// at briefSeconds, and doubles with every two presses of the answer, about as that engine's does.
	briefSeconds = 10e-6
)

// Filling tables.
const (
	// blockBits sizes a block of entries, whose scratch space stays in the first-level cache. It is at
	// least 6, so that the choices of two blocks share no word.
	blockBits = 8
	// taskBits sizes a task in sums. A smaller join is not worth waking another thread for.
	taskBits = 18
)

// Measured times, on one core.
const (
	secondsPerStep = 70e-9
	secondsPerSum  = 0.6e-9
	// An entry of a table of more than 2^cachedBits is written to memory, and read back from there.
	secondsPerUncached = 2e-9
	cachedBits         = 20

	// With more states, a pair of entries takes as long as so many sums, and a live entry so many bytes.
	sumsPerPair   = 40
	bytesPerState = 128

	secondsPerEntry    = 600e-9 // of the matrix, to plan greedily
	secondsPerMove     = 30e-9
	secondsPerMoveWord = 4e-9
)
