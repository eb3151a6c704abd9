// Package scan turns files into plain UTF-8, and lets a parser say where in them
// something is wrong.
package scan

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"relight/internal/base/fault"
)

// Limits on input, in bytes after decoding.
const (
	MaxPuzzleBytes = 1 << 29 // four for each bulb of the largest grid
	MaxAnswerBytes = 1 << 30
)

// UTF8 is the default encoding. It passes bytes as they are, since [Clean] deals with bad ones.
var UTF8 = encoding.Nop

// Decode returns r as UTF-8. A byte-order mark overrides the given encoding.
func Decode(r io.Reader, from encoding.Encoding) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(from.NewDecoder()))
}

// ReadAll decodes and cleans all of r, refusing more than limit bytes.
//
// It gathers chunks itself, because [io.ReadAll] and a conversion to string made
// verify need 40% more memory on a long answer. Checking each chunk also refuses
// a binary file at once.
func ReadAll(r io.Reader, limit int) (Span, error) {
	const smallestChunk, largestChunk = 1 << 9, 1 << 22
	r = Decode(r, UTF8)
	var chunks [][]byte
	size := 0
	for done := false; !done; {
		chunk := make([]byte, min(max(size, smallestChunk), largestChunk))
		n, err := io.ReadFull(r, chunk)
		done = errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
		if err != nil && !done {
			return Span{}, err
		}
		if at := bytes.IndexByte(chunk[:n], 0); at >= 0 {
			return Span{}, notText(size + at)
		}
		size += n
		if size > limit {
			return Span{}, fault.TooLarge("the input is larger than the limit of %d MiB", limit>>20)
		}
		chunks = append(chunks, chunk[:n])
	}
	var all strings.Builder
	all.Grow(size)
	for _, chunk := range chunks {
		all.Write(chunk)
	}
	return Clean(all.String()), nil
}

// BadByte is what stands in a cleaned text for a byte that is not UTF-8. It is no
// error in itself, since a parser may skip the title or comment that holds it.
const BadByte = string(utf8.RuneError)

var cleaner = strings.NewReplacer(
	"\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n",
	"\u00a0", " ", "\u2007", " ", "\u2009", " ", "\u202f", " ", "\u3000", " ",
	"\ufeff", "", "\u200b", "", "\u2060", "", "\x1a", "",
	"“", `"`, "”", `"`, "‘", "'", "’", "'", "−", "-",
)

// Clean gives s one kind of line end, space and quote, and drops invisible
// marks. Each byte that is not UTF-8 becomes [BadByte].
func Clean(s string) Span {
	if isPlain(s) {
		return Verbatim(s)
	}
	// Map replaces every bad byte, where ToValidUTF8 would merge a run of them into one.
	valid := strings.Map(func(letter rune) rune { return letter }, s)
	return Verbatim(cleaner.Replace(valid))
}

// isPlain reports whether s has nothing to clean, which is far quicker to find
// out than cleaning is.
func isPlain(s string) bool {
	for i := range len(s) {
		if c := s[i]; c >= utf8.RuneSelf || c == '\r' || c == '\x1a' {
			return false
		}
	}
	return true
}

// Parse is [ReadAll] for a text that is decoded already.
func Parse(text string) (Span, error) {
	if at := strings.IndexByte(text, 0); at >= 0 {
		return Span{}, notText(at)
	}
	return Clean(text), nil
}

func notText(offset int) error {
	return fault.Invalid("this is not a text file: byte %d is zero; if it is UTF-16, %w", offset+1, fault.Decode)
}
