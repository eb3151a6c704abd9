package scan

import "relight/internal/base/lazy"

// A formula that fails leaves a word such as #DIV/0! or #N/A, and a number that is too wide for its column leaves ###.
const (
	// knownMark is a failed cell even on a line of its own. LibreOffice writes Err:502.
	knownMark = `#(DIV/0|VALUE|REF|NUM|NULL|SPILL|CALC)!|#NAME\?|#(N/[ABD]|NV|Н/Д|GETTING_DATA)|Err:\d{3}`
	// likelyMark covers the spellings of other languages. Alone, it may as well be a comment such as #EASY!.
	likelyMark = `#[¡¿]?\p{Lu}[\p{Lu}/0_.]*[!?]`
	nextCell   = `[,;\t|]| +[-#\d]| *[)\]}]`
)

var failedCell = lazy.Compile(`^(` + knownMark + `)"?(` + nextCell + `| *(\n|$))` +
	`|^` + likelyMark + `"?(` + nextCell + `)|^#{3,}"?[,;\t]"?[-#\d]`)

// CheckCell returns an error if s starts with what a spreadsheet leaves in a cell that has no value.
// Most of these would pass for comments.
func (s Span) CheckCell() error {
	const longest = 40
	s = s.TrimLeft(`"`)
	if !s.HasPrefix("#", "Err:") || !failedCell().MatchString(s.String()[:min(s.Len(), longest)]) {
		return nil
	}
	cell, _, _ := s.Cut(Space + `,;|")]}`)
	return s.Errorf("%s is a spreadsheet's mark for a cell that has no value; correct the cell", cell.Quote())
}
