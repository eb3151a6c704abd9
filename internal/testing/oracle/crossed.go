package oracle

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
)

// Crossed is a mixed puzzle that may also have restricted presses, the infinite grid, moves that were made, another
// spelling, or two options that do not go together.
type Crossed struct {
	Mixed
	// Clash lists the options of which a refusal must name one. It is nil for a puzzle that is sound.
	Clash []string
}

// NewCrossed draws one with about as many press sets as the limit, or fewer.
func NewCrossed(rng *rand.Rand, limit int) Crossed {
	var c Crossed
	if kind := rng.IntN(24); kind == 0 {
		c.Mixed = drawInfinite(rng)
	} else {
		c.Mixed = drawFinite(rng, limit, kind <= 4)
	}
	c.spell(rng, true)
	if rng.IntN(4) == 0 {
		c.drawMoves(rng)
	}
	if rng.IntN(12) == 0 {
		c.drawClash(rng)
	}
	c.Text = string(Valid(json.Marshal(c.Fields)))
	return c
}

func (c *Crossed) drawMoves(rng *rand.Rand) {
	var moves []any
	for range 3 {
		if press := rng.IntN(len(c.turns)); c.Play([]any{c.PressName(press)}).Legal {
			c.press(c.start, press)
			moves = append(moves, c.PressName(press))
			c.Fields["after"] = moves
		}
	}
}

// drawClash adds an option that docs/games.md rules out for the puzzle.
func (c *Crossed) drawClash(rng *rand.Rand) {
	type clash struct {
		applies bool
		key     string
		value   any
	}
	infinite := c.is("infinite")
	clashes := slices.DeleteFunc([]clash{
		{!c.is("classic", "lamps") || c.Fields["inside"] != nil, "wrap", true},
		{!c.is("classic", "lamps") || c.Fields["wrap"] != nil || c.OnlyWrong, "inside", true},
		{!c.is("classic"), "pattern", "111"},
		{!c.is("matrix"), "transpose", true},
		{!c.is("graph"), "directed", true},
		{c.Fields["alphabet"] == nil && (c.OnlyWrong || c.is("flip", "infinite")), "states", 3},
		{c.OnlyWrong || infinite, "costs", c.costs},
		{c.OnlyWrong || infinite, "locked", []any{c.PressName(0)}},
		{c.OnlyWrong || infinite, "goal", "same"},
		{infinite || c.States > 2 || c.Fields["costs"] != nil, "press", "off"},
	}, func(each clash) bool { return !each.applies })
	chosen := pick(rng, clashes...)
	c.Fields[chosen.key], c.Clash = chosen.value, []string{chosen.key}
	if c.OnlyWrong {
		c.Clash = append(c.Clash, "press")
	}
}
