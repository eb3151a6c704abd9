package puzzle

import (
	"encoding/json"
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strings"
)

// Settings by their keys. This is the only code that goes through all the fields, and it finds them by reflection. So
// a new setting is one field of [Settings], and a word in the row of each game that takes it.

// keys holds that of each field, in order.
var keys = func() (keys []Setting) {
	for field := range reflect.TypeFor[Settings]().Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		keys = append(keys, Setting(key))
	}
	return keys
}()

// fields yields each setting with its key, in a form that can be set.
func (s *Settings) fields() iter.Seq2[Setting, reflect.Value] {
	return func(yield func(Setting, reflect.Value) bool) {
		for i, key := range keys {
			if !yield(key, reflect.ValueOf(s).Elem().Field(i)) {
				return
			}
		}
	}
}

// field returns the setting that has a key. It is not valid if there is none.
func (s *Settings) field(key Setting) reflect.Value {
	if i := slices.Index(keys, key); i >= 0 {
		return reflect.ValueOf(s).Elem().Field(i)
	}
	return reflect.Value{}
}

// Stated yields the key and the value of each setting that is not empty.
func (s Settings) Stated() iter.Seq2[Setting, any] { return s.apartFrom(Settings{}) }

// Unusual does the same, but leaves out the game and its own choices.
func (s Settings) Unusual() iter.Seq2[Setting, any] { return s.apartFrom(s.Game.Usual()) }

func (s Settings) apartFrom(others Settings) iter.Seq2[Setting, any] {
	return func(yield func(Setting, any) bool) {
		for key, value := range s.fields() {
			if !value.IsZero() && !equal(value, others.field(key)) && !yield(key, value.Interface()) {
				return
			}
		}
	}
}

// Or fills the settings that are empty from others.
func (s Settings) Or(others Settings) Settings {
	if others.isEmpty() {
		return s
	}
	for key, value := range s.fields() {
		if value.IsZero() {
			value.Set(others.field(key))
		}
	}
	return s
}

func (s *Settings) isEmpty() bool { return reflect.ValueOf(s).Elem().IsZero() }

func equal(a, b reflect.Value) bool {
	if a.Kind() == reflect.Slice {
		return reflect.DeepEqual(a.Interface(), b.Interface())
	}
	return a.Equal(b)
}

// Spell writes the value of a setting as its flag takes it. A list that is absent has no text.
func Spell(value any) string {
	switch list := reflect.ValueOf(value); {
	case list.Kind() != reflect.Slice:
		return fmt.Sprint(value)
	case list.IsNil():
		return ""
	}
	text, _ := json.Marshal(value) // numbers cannot fail
	return string(text)
}
