package scan

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"relight/internal/base/fault"
	"relight/internal/base/lazy"
)

// objectStart matches the start of an object, and the name that a script may give it. It takes keys in any quotes, so
// that an object of another language is refused as one, and its fields are never skipped as if they were a title.
var objectStart = lazy.Compile(`^(\w+ *= *)?(\{)\s*(["']?[\pL_$][\w -]*["']?\s*:|\}\s*$)`)

// Object returns the JSON object that a text consists of, if so, and any titles above it.
func (s Span) Object() (object Span, titles []Span, ok bool) {
	for line := range s.Lines() {
		rest := Span{s.whole, line.from, s.to}.TrimLeft("`~")
		if rest.HasPrefix("{") || strings.Contains(line.String(), "= {") {
			if at := objectStart().FindStringSubmatchIndex(rest.String()); at != nil {
				return rest.From(at[4]).TrimRight("`~;" + Space), titles, true
			}
		}
		if len(titles) == MaxTitles || !line.IsTitle() && !line.IsComment() {
			break
		}
		titles = append(titles, line)
	}
	return s, nil, false
}

// Unmarshal is [json.Unmarshal], with the line and the column of any fault.
func (s Span) Unmarshal(value any) error {
	err := json.Unmarshal([]byte(s.String()), value)
	lastRead := func(offset int64) Span { return s.From(max(int(offset)-1, 0)) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		if rest := lastRead(syntax.Offset); rest.HasPrefix("{") && json.Valid([]byte(s.String()[:syntax.Offset-1])) {
			return rest.Errorf("a second JSON object starts here; give one, or %w", fault.OneAtATime)
		}
		return lastRead(syntax.Offset).Errorf("not one JSON object: %w", syntax)
	}
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return lastRead(mistyped.Offset).Errorf("the field %q cannot hold this %s", mistyped.Field, mistyped.Value)
	}
	if err != nil {
		return s.Blame(err)
	}
	return nil
}

// Member is a field of a JSON object.
type Member struct {
	// Key is in lower case, as package json takes any.
	Key   string
	Value Span
}

const maxMembers = 1 << 16

// Members lists the fields of a JSON object, with their places.
func (s Span) Members() (members []Member, err error) {
	if err := s.Unmarshal(new(struct{})); err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(strings.NewReader(s.String()))
	for _, err = decoder.Token(); err == nil && decoder.More(); { // past the opening brace
		if len(members) == maxMembers {
			return nil, s.Blame(fault.TooLarge("this object has more fields than the limit of %d", maxMembers))
		}
		key, _ := decoder.Token() // Decode meets the same error, if there is one
		var value json.RawMessage
		err = decoder.Decode(&value)
		end := int(decoder.InputOffset())
		members = append(members, Member{strings.ToLower(fmt.Sprint(key)), s.Slice(end-len(value), end)})
	}
	return members, err
}

// Find returns the value under a path of keys in a JSON object. Where a key is missing, it returns the object that
// lacks it. It is slow, and for messages only.
func (s Span) Find(keys ...string) Span {
	if len(keys) == 0 {
		return s
	}
	members, _ := s.Members()
	for _, m := range members {
		if m.Key == keys[0] {
			return m.Value.Find(keys[1:]...)
		}
	}
	return s
}
