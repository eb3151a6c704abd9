package puzzle

import (
	"fmt"
	"strings"

	"relight/internal/base/fault"
)

// Code says which press sets are the words of a distance. With the zero value they are all that change nothing, but the empty
// one. The others need a [Matrix] with two states, and at most one of them may be set.
type Code struct {
	// CSS holds the Z checks of a quantum code, whose X checks are the puzzle's. A word satisfies the checks of one kind, and
	// is no sum of those of the other.
	CSS *Puzzle
	// Logicals is a matrix L. A word x has Hx = 0 and Lx ≠ 0.
	Logicals *Puzzle
	// Generator says that the words are the sums of the matrix's rows.
	Generator bool
}

// ForDistance returns the puzzle that asks for the cheapest word of a code. Its start and its goal play no part in that.
func (p *Puzzle) ForDistance(code Code) (*Puzzle, error) {
	other := p.Unrestricted()
	other.code = &code
	second := code.Second()
	switch {
	case p.rule == Unbounded{}:
		return nil, fmt.Errorf("%w, and so no distance", fault.ErrInfinite)
	case code == Code{}:
		return other, nil
	case code.CSS != nil && code.Logicals != nil, code.Generator && second != nil:
		return nil, fault.InvalidSetting("give only one of %w, %w and %w", fault.CSS, fault.Logicals, fault.Generator)
	case !p.isCheckMatrix() || second != nil && !second.isCheckMatrix():
		return nil, fault.InvalidSetting("a code needs the game %s, with two states, no locks and no ? in its goal", Matrix)
	case second != nil && second.Presses() != p.Presses():
		return nil, fmt.Errorf("the matrices have %d and %d columns, and both need one for each position of the code",
			p.Presses(), second.Presses())
	case code.CSS != nil:
		return other, checkCommute(p, second)
	}
	return other, nil
}

func (p *Puzzle) isCheckMatrix() bool { return p.game.name == Matrix && p.States() == 2 && p.Plain() }

// Second returns the matrix that CSS or Logicals holds, or nil.
func (c Code) Second() *Puzzle {
	if c.CSS != nil {
		return c.CSS
	}
	return c.Logicals
}

// Code returns nil unless the puzzle asks for a distance.
func (p *Puzzle) Code() *Code { return p.code }

// Rows lists the presses that reach each bulb, for a puzzle whose rule is a [Wiring].
func (p *Puzzle) Rows() [][]int32 {
	rows := make([][]int32, len(p.start.Cells))
	for press, bulbs := range p.rule.(Wiring).Toggles {
		for _, bulb := range bulbs {
			rows[bulb] = append(rows[bulb], int32(press))
		}
	}
	return rows
}

func checkCommute(x, z *Puzzle) error {
	odd, inZ := make([]bool, len(z.start.Cells)), z.rule.(Wiring).Toggles
	for i, row := range x.Rows() {
		for _, qubit := range row {
			for _, check := range inZ[qubit] {
				odd[check] = !odd[check]
			}
		}
		for _, qubit := range row {
			for _, check := range inZ[qubit] {
				if odd[check] {
					return fmt.Errorf("the checks do not commute: row %d of the first matrix and row %d of the second "+
						"share an odd number of columns", i+1, check+1)
				}
			}
		}
	}
	return nil
}

// CodeText is a [Code] as JSON has it, with the text of each matrix.
type CodeText struct {
	CSS       string `json:"css,omitzero"`
	Logicals  string `json:"logicals,omitzero"`
	Generator bool   `json:"generator,omitzero"`
}

// Read reads the matrices.
func (t CodeText) Read(options ReadOptions) (code Code, err error) {
	options.Width, options.Height, options.Note = 0, 0, nil
	read := func(key Setting, text string) *Puzzle {
		if text == "" || err != nil {
			return nil
		}
		var p *Puzzle
		if p, err = Read(strings.NewReader(text), Settings{Game: Matrix}, options); err != nil {
			err = fault.Errorf("%w: %w", key, err)
		}
		return p
	}
	code = Code{read(fault.CSS, t.CSS), read(fault.Logicals, t.Logicals), t.Generator}
	return code, err
}
