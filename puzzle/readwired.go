package puzzle

import (
	"cmp"
	"slices"
	"strings"

	"relight/internal/base/fault"
	"relight/internal/base/phrase"
	"relight/internal/read/scan"
	"relight/internal/read/wiringtext"
)

// readWired reads a puzzle of a game whose file holds the wiring.
func readWired(game definition, source scan.Span, settings Settings, options ReadOptions) (*Puzzle, error) {
	file, err := game.read(source, options)
	if err != nil {
		return nil, err
	}
	start := Board{file.Width, file.Height, make([]Cell, file.Width*file.Height)}
	for i, lit := range file.Lit {
		if lit {
			start.Cells[i] = On
		}
	}
	game.goal = cmp.Or(file.Goal, game.goal, GoalOn)
	p := &Puzzle{game: game, settings: settings, rule: Wiring{file.Toggles}, start: start, numbers: file.Numbers, names: file.Names}
	p, err = p.complete()
	if err != nil {
		return nil, err
	}
	if file.Goal != "" && settings.Goal == "" {
		// The goal belongs to the file, as a board does, and is no setting.
		p.settings.Goal = ""
	}
	if options.Note == nil {
		return p, nil
	}
	for _, note := range file.Notes {
		options.Note(note)
	}
	if note, needed := p.goalNote(file.Goal, settings); needed {
		options.Note(note)
	}
	return p, nil
}

// goalNote warns of a question that may not be the one that was meant: the file's goal was
// dropped, or a matrix was given none.
func (p *Puzzle) goalNote(fileGoal string, given Settings) (note string, needed bool) {
	const replaced = "the bracket is a goal, and was replaced by the one given"
	switch {
	case fileGoal == "":
		return wiringtext.NoGoal, p.game.name == Matrix && given.Goal == "" && given.Start == ""
	case given.Goal == "", fileGoal == p.settings.Start, fileGoal == p.goal.String() && given.Goal != GoalSame:
		return "", false
	case p.game.name == Matrix:
		return "the sums that the x lines give were replaced by the goal given", true
	case given.Start != "":
		return replaced, true
	}
	return replaced + "; if the lights start like that, give them as the start", true
}

func (o ReadOptions) forWiring() wiringtext.Options {
	return wiringtext.Options{States: max(o.States, 2), Header: scan.Header(o.Header), Directed: o.Directed, Limit: o.MaxNumbered}
}

func readGraph(source scan.Span, options ReadOptions) (wiringtext.File, error) {
	return wiringtext.Graph(source, options.forWiring())
}

func readFlip(source scan.Span, _ ReadOptions) (wiringtext.File, error) {
	return wiringtext.Flip(source)
}

func readButtons(source scan.Span, options ReadOptions) (wiringtext.File, error) {
	file, err := wiringtext.Buttons(source, options.forWiring())
	if options.On != "" && file.Names == nil && !strings.ContainsAny(options.On, "#1") {
		file.Notes = append(file.Notes, "in the bracket, # and 1 mean on, whatever other characters were named")
	}
	return file, err
}

func readMatrix(source scan.Span, options ReadOptions) (wiringtext.File, error) {
	file, err := readMatrixAsWritten(source, options)
	switch {
	case err != nil || options.Transpose == nil || !*options.Transpose:
		return file, err
	case file.Goal != "":
		return file, fault.InvalidSetting("each x line is an equation, so %w does not apply", fault.Transpose)
	}
	return file.Transposed(), nil
}

// readMatrixAsWritten reads a sparse format, or rows of 0 and 1 in any form that a board may have.
func readMatrixAsWritten(source scan.Span, options ReadOptions) (wiringtext.File, error) {
	if wiringtext.IsSparseMatrix(source) {
		file, err := wiringtext.SparseMatrix(source, options.forWiring())
		if file.MayBeTransposed && options.Transpose == nil {
			err = fault.Invalid("this alist has %d checks on only %s, so it may list the rows first, as ldpc writes them; "+
				"give %w if so, or %w=false to read it as it stands",
				file.Width, phrase.Count(len(file.Toggles), "column"), fault.Transpose, fault.Transpose)
		}
		return file, err
	}
	options.signed, options.Alphabet = true, "" // that is for the lights
	rows, columnsFirst, err := parseGrid(source, options)
	if err != nil {
		return wiringtext.File{}, wiringtext.ExplainRows(source, err)
	}
	if columnsFirst && options.Transpose == nil {
		return wiringtext.File{}, fault.Invalid(
			"the line of sizes gives the %d columns first, so a row may be a light or a press; "+
				"give %w for a row for each press, or %w=false for one for each light",
			rows.Width,
			fault.Transpose,
			fault.Transpose,
		)
	}
	if at := slices.Index(rows.Cells, Missing); at >= 0 {
		return wiringtext.File{}, fault.Invalid("row %d, column %d is _, but %w",
			at/rows.Width+1, at%rows.Width+1, wiringtext.ErrEntry)
	}
	return wiringtext.DenseMatrix(rows.Width, rows.Height, func(cell int) int { return rows.Cells[cell].State() })
}
