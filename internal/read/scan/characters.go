package scan

// A character is what a reader sees as one: a grapheme cluster of Unicode. An emoji, a flag or a letter with an accent
// may be several code points.

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"golang.org/x/text/unicode/norm"
)

// Characters yields those of s.
func (s Span) Characters() iter.Seq[Span] {
	return func(yield func(Span) bool) {
		text := s.String()
		for from, to := 0, 0; from < len(text); from = to {
			// Nothing joins two bytes of ASCII in a cleaned text, and most boards hold nothing else.
			to = from + 1
			if to < len(text) && text[from]|text[to] >= utf8.RuneSelf {
				to = from + len(graphemes.FromString(text[from:]).First())
			}
			if !yield(s.Slice(from, to)) {
				return
			}
		}
	}
}

// CountCharacters returns how many a text has.
func CountCharacters(text string) (count int) {
	if isPlain(text) {
		return len(text)
	}
	for range Verbatim(text).Characters() {
		count++
	}
	return count
}

// Glyph returns the one spelling of a character by which it is compared. Keyboards differ in whether they put a
// variation selector after an emoji, and in whether an accent is a code point of its own, and a reader cannot tell.
func Glyph(character string) string {
	if len(character) == 1 {
		return character
	}
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Variation_Selector, r) {
			return -1
		}
		return r
	}, character))
}

// Glyphs lists the [Glyph] of each character of an option, which is cleaned as the texts are that it describes.
func Glyphs(option string) (glyphs []string) {
	for character := range Clean(option).Characters() {
		glyphs = append(glyphs, Glyph(character.String()))
	}
	return glyphs
}
