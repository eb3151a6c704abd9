package minimize

import "time"

// The driver's judgements of time. All seconds are estimates for one core.
const (
	// instantSeconds is so short that asking further engines would cost more than it could save.
	instantSeconds = 2e-5
	// quickSeconds is the most that a subproblem may take under [Options.Quick].
	quickSeconds = 1
	// longSeconds is where a search gets local search and bounds beside it, and foreverSeconds where it is not even started.
	longSeconds    = 5
	foreverSeconds = 1e5
	// A distance that would take over hopelessSeconds gives its local search turns that are huntingRatio times as long.
	hopelessSeconds = 300
	huntingRatio    = 8
	// estimateError is the factor by which an estimate may be off.
	estimateError = 4

	// The leading plan runs for leadAlone before the first turn of another. Once it has had the share headStart of its
	// estimate, and until that is plainly wrong, it keeps all its cores for restRatio times as long as each turn.
	leadAlone = 200 * time.Millisecond
	firstTurn = 50 * time.Millisecond
	headStart = 0.05
	restRatio = 7

	// A limit on the cost ends a search early, and so leaves the minimum unproven. That is a poor
	// trade if there are at most fewParts, and the one at hand takes at most briefSeconds.
	briefSeconds = 0.001
	fewParts     = 100

	// secondsPerWord is about the cost of adding or weighing 64 bits of a vector.
	secondsPerWord = 1e-9

	// narrowedNullity is the least at which it pays to narrow a part, in a search for all the optima.
	narrowedNullity = 24

	// A list of optima keeps up to maxKeptBytes of them, each at bytesPerVector more than its bits. An engine may
	// be waitingFamilies ahead of the list.
	maxKeptBytes    = 1 << 26
	bytesPerVector  = 64
	waitingFamilies = 16

	// lastBoundsTime is spent on lower bounds after a stop.
	lastBoundsTime = 200 * time.Millisecond
	// reportEvery spaces the reports of progress.
	reportEvery = 100 * time.Millisecond
)
