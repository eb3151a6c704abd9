package cli

import (
	"context"
	"time"

	"github.com/spf13/pflag"

	"relight/solve"
)

// searchFlags belong to the commands that search.
type searchFlags struct {
	options  solve.Options
	timeout  timeLimit
	threads  *int
	progress bool
}

func declareSearchFlags(flags *pflag.FlagSet) *searchFlags {
	f := &searchFlags{options: solve.Options{AllowPB: true}, timeout: timeLimit(time.Minute)}
	flags.Var(&f.timeout, "timeout", "stop after this long, with the best so far; 0 for no limit")
	flags.Var(count{&f.threads, 30}, "threads", "use at most N cores (default all)")
	flags.BoolVar(&f.progress, "progress", false, "report on a long search even if standard error is no terminal")
	return f
}

func (f *searchFlags) declareEngine(flags *pflag.FlagSet) {
	f.options.Engine = solve.Auto
	declareChoice(flags, &f.options.Engine, "engine", "how to prove the minimum; pb is gophersat", solve.Engines()...)
}

// limit starts the clock.
func (f *searchFlags) limit(ctx context.Context) (context.Context, context.CancelFunc) {
	if f.timeout > 0 {
		return context.WithTimeout(ctx, time.Duration(f.timeout))
	}
	return ctx, func() {}
}

// newProgressLine returns nil if no progress is to be shown.
func (f *searchFlags) newProgressLine(c *console) *progressLine {
	if !f.progress && (c.quiet || !c.stderrIsTerminal) {
		return nil
	}
	return &progressLine{out: c.stderr, started: time.Now(), limit: time.Duration(f.timeout), logged: !c.stderrIsTerminal}
}

// begin starts the clock and the progress line. Call end before printing anything.
func (f *searchFlags) begin(ctx context.Context, c *console) (_ context.Context, _ solve.Options, end func()) {
	ctx, cancel := f.limit(ctx)
	options, line := f.options, f.newProgressLine(c)
	if f.threads != nil {
		options.Threads = *f.threads
	}
	if line != nil {
		options.Progress = func(p solve.Progress) { line.show(p, time.Now()) }
	}
	return ctx, options, func() {
		cancel()
		line.clear()
	}
}
