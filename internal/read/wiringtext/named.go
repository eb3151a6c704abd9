package wiringtext

// Buttons and graphs whose presses and lights have names. Nearly any words read as names, so these readers refuse what is
// more likely a slip or another form, and always say what they have read.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"relight/internal/base/fault"
	"relight/internal/base/lazy"
	"relight/internal/base/phrase"
	"relight/internal/read/scan"
)

// Names holds those of a wiring, in the order of its presses and of its lights.
type Names struct{ Presses, Lights *scan.Names }

// nameReader gathers the lights of either form.
type nameReader struct {
	lights scan.Names
	titles []scan.Span
	notes  notes
}

// lines passes each line that is no comment to read. One that it does not take must be a title, or else have the given form.
func (r *nameReader) lines(source scan.Span, form string, read func(scan.Span) (taken bool, err error)) error {
	atTop := true
	for line := range source.Lines() {
		// A name in quotes may start with the mark of a comment.
		_, _, goesOn := line.TrimRight(",;").CutOutsideQuotes(",;\t :")
		if isRemark(line) && !(line.HasPrefix(`"`) && goesOn && !trimSeparators(line).Empty()) {
			r.notes.skip(line)
			if err := line.CheckCell(); err != nil {
				return err
			}
			continue
		}
		switch taken, err := read(line); {
		case err != nil:
			return err
		case taken:
			atTop = false
		case atTop && line.IsTitle() && len(r.titles) < scan.MaxTitles:
			r.notes.skip(line)
			r.titles = append(r.titles, line)
		default:
			return line.Errorf("expected %s, not %s", form, line.Quote())
		}
	}
	for _, title := range r.titles {
		if atTop {
			return title.Errorf("expected %s, not %s", form, title.Quote())
		}
		for word := range title.Fields(scan.Space + `,;:"-`) {
			if has(&r.lights, word.String()) && !word.IsNumber() {
				return title.Errorf("expected %s, not %s; if it is a title, put # before it", form, title.Quote())
			}
		}
	}
	if len(r.lights.List) == 0 {
		return fault.Invalid("the file holds no puzzle: expected %s", form)
	}
	return nil
}

func has(names *scan.Names, name string) bool {
	_, known := names.Index(name)
	return known
}

func (r *nameReader) light(field scan.Span) (int32, error) {
	name, err := field.Name()
	if err != nil {
		return 0, err
	}
	if len(r.lights.List) > MaxNumbered {
		return 0, tooMany(field, "names", MaxNumbered)
	}
	index, _ := r.lights.Add(name)
	return int32(index), nil
}

func isDigits(name string) bool { return strings.Trim(name, "0123456789") == "" }

// order puts the lights in rising order if all are numbers, and returns the new index for each old one. It notes two names
// that may have been meant as one.
func (r *nameReader) order() (moved []int32) {
	mentioned := r.lights.List
	if !slices.ContainsFunc(mentioned, func(name string) bool { return !isDigits(name) }) {
		r.lights = scan.Names{}
		for _, name := range slices.SortedStableFunc(slices.Values(mentioned), func(a, b string) int {
			a, b = strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
			return cmp.Or(len(a)-len(b), strings.Compare(a, b))
		}) {
			r.lights.Add(name)
		}
	}
	alike := map[string]string{}
	for _, name := range mentioned {
		index, _ := r.lights.Index(name)
		moved = append(moved, int32(index))
		key := strings.ToLower(strings.TrimRight(strings.TrimLeft(name, "0 '"), ". '"))
		if other, met := alike[key]; met && len(r.notes.remarks) == 0 {
			r.notes.add("%q and %q were read as two names", other, name)
		}
		alike[key] = name
	}
	return moved
}

const buttonForm = `a line for each button, as in "left: hall, stairs"`

// notAButton matches the start of a line that more likely states the question.
var notAButton = lazy.Compile(`(?i)^(goal|target|start|lights|bulbs)$`)

// namedButtons reads a line "NAME: LIGHT, LIGHT" for each button.
func namedButtons(source scan.Span, o Options) (File, error) {
	var r nameReader
	var buttons scan.Names
	var toggles [][]int32
	var spaced scan.Span // the first light that may be several
	hasCommas := false
	err := r.lines(source, buttonForm, func(line scan.Span) (bool, error) {
		head, list, found := line.CutOutsideQuotes(":")
		if !found {
			return false, nil
		}
		name, err := head.TrimSpace().Name()
		if err != nil {
			return true, err
		}
		if notAButton().MatchString(head.TrimSpace().String()) {
			return true, head.Errorf("each line is a button, so put %s in quotes if it is one; "+
				"the lights that are lit go in %w and %w", head.Quote(), fault.Start, fault.Goal)
		}
		if _, isNew := buttons.Add(name); !isNew {
			return true, head.Errorf("two buttons are named %s", scan.QuoteName(name))
		}
		var lights []int32
		for field := range list.NameFields(",;\t") {
			hasCommas = hasCommas || lights != nil
			if words := firstFields(field, " "); len(words) > 1 && words[0].IsNumber() && words[1].IsNumber() {
				return true, errSpaced(field)
			} else if len(words) > 1 {
				keepFirst(&spaced, field)
			}
			light, err := r.light(field)
			if err != nil {
				return true, err
			}
			lights = append(lights, light)
		}
		slices.Sort(lights)
		if light, found := FirstRepeat(lights); found {
			return true, head.Errorf("this button lists %s twice", scan.QuoteName(r.lights.List[light]))
		}
		toggles = append(toggles, lights)
		return true, nil
	})
	if err == nil && !hasCommas && !spaced.Empty() {
		err = errSpaced(spaced)
	}
	reachesFirst := func(lights []int32) bool { return slices.Contains(lights, 0) }
	if err == nil && !spaced.Empty() && len(toggles[0]) == 1 && r.lights.List[0] == spaced.String() && !slices.ContainsFunc(toggles[1:], reachesFirst) {
		err = spaced.Errorf("%s could be a light, or the end of a title; put it in quotes, or put # before the line", spaced.Quote())
	}
	if err := cmp.Or(err, o.checkSize(len(r.lights.List), len(toggles))); err != nil {
		return File{}, err
	}
	moved := r.order()
	for _, lights := range toggles {
		for i, light := range lights {
			lights[i] = moved[light]
		}
		slices.Sort(lights)
	}
	r.notes.add("read %s (%s) and %s (%s)", phrase.Count(len(toggles), "button"), buttons.Some(), phrase.Count(len(moved), "light"), r.lights.Some())
	return File{Width: len(moved), Height: 1, Toggles: toggles, Names: &Names{&buttons, &r.lights}, Notes: r.notes.all()}, nil
}

// firstFields stops once it has more than an edge can have.
func firstFields(line scan.Span, separators string) (fields []scan.Span) {
	for field := range line.NameFields(separators) {
		if fields = append(fields, field); len(fields) > 3+maxWeights {
			break
		}
	}
	return fields
}

func errSpaced(field scan.Span) error {
	return field.Errorf("%s could be one light or several; put commas between lights, or quotes around one name", field.Quote())
}

// namedEdge is a line of a graph. Its link is "", or the - or -> between its vertices.
type namedEdge struct {
	u, v, rest scan.Span
	link       string
}

// lacksVertex matches a row of a table in which one of the first two cells is empty. A weight would pass for that vertex.
var lacksVertex = lazy.Compile(`^([,;]|("[^"]*"|[^",;])*[,;][ "]*[,;])`)

// splitNamedEdge reports whether a line is two vertices, with at most weights or attributes after them.
func splitNamedEdge(line scan.Span) (e namedEdge, isEdge bool) {
	pair, _, _ := line.CutOutsideQuotes("{")
	fields := firstFields(pair, ",;\t")
	if len(fields) == 1 {
		fields = firstFields(fields[0], " ")
	}
	if len(fields) > 2 && slices.Contains([]string{"-", "--", "->"}, fields[1].String()) {
		e.link, fields = fields[1].String(), slices.Delete(fields, 1, 2)
	}
	if len(fields) < 2 || lacksVertex().MatchString(line.String()) || len(fields) > 2+maxWeights {
		return e, false
	}
	e.u, e.v, e.rest = fields[0], fields[1], line.From(pair.Len())
	for _, weight := range fields[2:] {
		if e.rest = weight; !weight.Trim(`"`).IsNumber() {
			return e, false
		}
	}
	return e, true
}

// numberedLine matches the start of an edge between numbers, or of the p line of DIMACS.
var numberedLine = lazy.Compile(`^(p \w+ |[ea] )?[",;\s]*[-+]?\d[\d.]*[",;\s]+[-+]?\d`)

// hasNamedVertices is asked of a text that is no list of numbers. If some of its edges join two numbers, one word among them
// is a title or a slip. It takes a link, or a word that stands in two edges, to show names.
func hasNamedVertices(source scan.Span) bool {
	words, numbered, named := map[string]bool{}, false, false
	for line := range source.Lines() {
		if line.HasPrefix("p ") && numberedLine().MatchString(line.String()) {
			return false
		}
		e, isEdge := splitNamedEdge(line)
		switch {
		case isEdge && e.link != "":
			return true
		case isRemark(line):
		case numberedLine().MatchString(line.String()):
			numbered = true
		case isEdge:
			named = true
			for _, end := range []scan.Span{e.u, e.v} {
				if words[end.String()] && !dimacsComment().MatchString(e.u.String()) {
					return true
				}
				words[end.String()] = end.IsTitle()
			}
		default:
			named = named || !numbered && len(firstFields(line, ",;\t ")) > 1 && line.IsTitle()
		}
	}
	return named && !numbered
}

var spacedLink = lazy.Compile(` (-|--|->) `)

// namedGraph reads a pair of names from each line.
func namedGraph(source scan.Span, o Options) (File, error) {
	var r nameReader
	var edges []edge
	var header namedEdge
	var first, attributes, spaced scan.Span
	hasCommas := false
	err := r.lines(source, `an edge on each line, as in "A B" or "1 2"`, func(line scan.Span) (bool, error) {
		e, isEdge := splitNamedEdge(line)
		isHeader := len(edges) == 0 &&
			(o.Header == scan.HeaderYes || columnNames().MatchString(line.String()) || isEdge && e.u.IsNumber() && e.v.IsNumber())
		switch {
		case isHeader && header.u.Empty() && e.link == "" && o.Header != scan.HeaderNo && !e.u.Empty():
			header = e
			r.notes.skip(line)
			return true, nil
		case !isEdge && spacedLink().MatchString(line.String()):
			return true, line.Errorf(`%s is no edge; write names with spaces as in "hall, music room", and put # before a title`, line.Quote())
		case !isEdge:
			return false, nil
		case len(edges) == MaxEntries:
			return true, tooMany(line, "edges", MaxEntries)
		}
		u, uErr := r.light(e.u)
		v, vErr := r.light(e.v)
		edges = append(edges, edge{u, v, o.Directed && e.link == "" || e.link == "->"})
		keepFirst(&attributes, e.rest)
		if isCut := len(firstFields(line, ",;\t")) > 1; isCut || e.link != "" {
			hasCommas = hasCommas || isCut
		} else {
			keepFirst(&spaced, line)
		}
		if len(edges) == 1 && u != v && e.link == "" {
			first = line
		}
		return true, cmp.Or(uErr, vErr)
	})
	vertices := len(r.lights.List)
	if err := cmp.Or(err, o.checkSize(vertices, vertices)); err != nil {
		return File{}, err
	}
	switch u, v := header.u.String(), header.v.String(); {
	case u == "" && o.Header == "" && !first.Empty() && len(edges) > 1 &&
		!slices.ContainsFunc(edges[1:], func(e edge) bool { return min(e.u, e.v) < 2 }):
		return File{}, first.Ambiguous("a title or the names of the columns", "an edge that touches no other")
	case u == "":
	case header.u.IsNumber() && (u != strconv.Itoa(vertices) || v != strconv.Itoa(len(edges))):
		return File{}, header.u.Errorf("these are not the counts, as %s and %s follow; if they are an edge, give %w no",
			countVertices(vertices), phrase.Count(len(edges), "edge"), fault.Header)
	case o.Header != scan.HeaderYes && (has(&r.lights, u) || has(&r.lights, v)):
		return File{}, header.u.Ambiguous("the start of a header", "a vertex")
	}
	if hasCommas && !spaced.Empty() {
		return File{}, spaced.Errorf(`%s lacks the comma that other lines have; write an edge as "A, B", and a vertex with no neighbour as "A, A"`, spaced.Quote())
	}
	moved := r.order()
	for i, e := range edges {
		edges[i] = edge{moved[e.u], moved[e.v], e.oneWay}
	}
	r.notes.ignored("the edges' weights or attributes", attributes)
	r.notes.add("read %s on %s (%s)", phrase.Count(len(edges), "edge"), countVertices(vertices), r.lights.Some())
	file := wireGraph(vertices, edges, 0)
	file.Names, file.Notes = &Names{&r.lights, &r.lights}, r.notes.all()
	return file, nil
}

// WriteButtons is the reverse of reading buttons with names.
func (n *Names) WriteButtons(toggles [][]int32) string {
	lines := make([]string, len(toggles))
	for press, lights := range toggles {
		var list []string
		for _, light := range lights {
			list = append(list, " "+inFile(n.Lights.List[light]))
		}
		lines[press] = inFile(n.Presses.List[press]) + ":" + strings.Join(list, ",")
	}
	return strings.Join(lines, "\n")
}

// WriteGraph is the reverse of reading a graph with names. The edges go by their later vertex, and one with no earlier
// neighbour appears in a loop. So the vertices are first mentioned in their own order.
func (n *Names) WriteGraph(toggles [][]int32) string {
	lines := make([][]string, len(toggles))
	for u, reached := range toggles {
		for _, v := range reached {
			link := " -> "
			if _, mutual := slices.BinarySearch(toggles[v], int32(u)); mutual && int(v) <= u {
				continue
			} else if mutual {
				link = " - "
			}
			later := max(u, int(v))
			lines[later] = append(lines[later], inFile(n.Lights.List[u])+link+inFile(n.Lights.List[v]))
		}
	}
	for v, name := range n.Lights.List {
		loop := inFile(name) + " - "
		if lines[v] == nil && (v+1 == len(lines) || lines[v+1] == nil || !strings.HasPrefix(lines[v+1][0], loop)) {
			lines[v] = []string{loop + inFile(name)}
		}
	}
	return strings.Join(slices.Concat(lines...), "\n")
}

// inFile also quotes the words that a reader would refuse without quotes.
func inFile(name string) string {
	if _, err := scan.Verbatim(name).Name(); err != nil || notAButton().MatchString(name) {
		return scan.QuoteName(name)
	}
	return scan.WriteName(name)
}
