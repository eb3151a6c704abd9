//go:build unix

package main

// The commands that the docs and the help show are run, so that they cannot drift.

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"relight/internal/testing/oracle"
)

var (
	consoleBlock   = regexp.MustCompile("(?s)```console\n(.*?)```")
	prompt         = regexp.MustCompile(`(?m)^\$ `)
	outsideProgram = regexp.MustCompile(`\b(cadical|cbc|clasp|veripb)\b`)
	flagInHelp     = regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[a-z-]+)`)
	wrappedLine    = regexp.MustCompile(`\n {8,}`)
	choicesInHelp  = regexp.MustCompile(`(?m)^ +(--[a-z-]+) NAME .*: (\w+(?:, \w+)+)`)
	anyFlag        = regexp.MustCompile(`--[a-z-]+`)
	flagTable      = regexp.MustCompile(`(?m)^\| flag \| meaning \|\n(\|.*\n)+`)
	flagInTable    = regexp.MustCompile("(?m)^\\| `(--[a-z-]+).*")
	linkToFlags    = regexp.MustCompile(`\(#(\w+)-flags\)`)
	commandNames   = []string{
		"solve", "hint", "closest", "verify", "prove", "export", "import", "analyze", "decode", "generate", "show", "serve", "merge",
	}
)

func pages(t testing.TB) []string {
	return append(oracle.Must(filepath.Glob("docs/*.md"))(t), "README.md")
}

func content(t testing.TB, path string) string { return string(oracle.Must(os.ReadFile(path))(t)) }

// workplace returns an empty folder from which testdata can be reached.
func workplace(t *testing.T, commands string) string {
	for _, program := range outsideProgram.FindAllString(commands, -1) {
		oracle.Program(t, program)
	}
	dir := t.TempDir()
	if err := os.Symlink(oracle.Must(filepath.Abs("testdata"))(t), filepath.Join(dir, "testdata")); err != nil {
		t.Fatal(err)
	}
	return dir
}

// In a console block, each command is followed by what it prints; ... stands for anything.
func TestDocsShowWhatHappens(t *testing.T) {
	for _, page := range pages(t) {
		for _, block := range consoleBlock.FindAllStringSubmatch(content(t, page), -1) {
			t.Run(filepath.Base(page), func(t *testing.T) {
				t.Parallel()
				dir := workplace(t, block[1])
				for _, step := range prompt.Split(block[1], -1)[1:] {
					line, want, _ := strings.Cut(step, "\n")
					loose := strings.ReplaceAll(regexp.QuoteMeta(want), `\.\.\.`, ".*")
					pattern := regexp.MustCompile(`(?s)\A` + loose + `\z`)
					if got := shell(t, dir, line); !pattern.MatchString(got) {
						t.Errorf("$ %s\n%.2000s\nbut the page shows:\n%s", line, got, want)
					}
				}
			})
		}
	}
}

func TestREADMEOpensWithTheBonus(t *testing.T) {
	arguments := regexp.MustCompile(`(?m)^go run \. (.*)`).FindStringSubmatch(content(t, "README.md"))[1]
	if got := shell(t, ".", "relight "+arguments); !strings.Contains(got, "429 steps, proven minimal") {
		t.Errorf("got %s", got)
	}
}

func TestHelpExamplesSucceed(t *testing.T) {
	for _, name := range append(commandNames, "") {
		_, examples, _ := strings.Cut(shell(t, ".", "relight help "+name), "Examples:\n")
		examples, _, _ = strings.Cut(examples, "\n\n")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := workplace(t, examples)
			for example := range strings.SplitSeq(examples, "\n") {
				if strings.Contains(example, "relight serve") {
					// It takes a free port, and is stopped once it has printed its address.
					example = `mkfifo out; ` + example + ` --port 0 >out & read url <out; rm out; kill $!; wait $!`
				}
				if got := shell(t, dir, example+` >/dev/null && echo fine`); !strings.HasSuffix(got, "fine\n") {
					t.Errorf("$ %s\n%s", example, got)
				}
			}
		})
	}
}

// section returns the text of docs/commands.md under a heading, up to the next of any level.
func section(t *testing.T, heading string) string {
	found := regexp.MustCompile(`(?ims)^## ` + heading + `\n\n(.*?)(^#|\z)`).FindStringSubmatch(content(t, "docs/commands.md"))
	if found == nil {
		t.Fatalf("docs/commands.md has no section %q", heading)
	}
	return found[1]
}

func captured(pattern *regexp.Regexp, text string) (all []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		all = append(all, match[1])
	}
	return all
}

// documentedFlags returns the row of each flag that a command's section gives it. Those are the rows of its own table,
// and those that its first paragraph adds: "It takes" some linked tables and single flags, "except" some others.
func documentedFlags(t *testing.T, command string) map[string]string {
	rowsOf := func(heading string) map[string]string {
		rows := map[string]string{}
		for _, row := range flagInTable.FindAllStringSubmatch(flagTable.FindString(section(t, heading)), -1) {
			rows[row[1]] = row[0]
		}
		return rows
	}
	opening, _, _ := strings.Cut(section(t, command), "\n\n")
	_, shared, _ := strings.Cut(opening, "It takes")
	shared, excepted, _ := strings.Cut(shared, "except")
	rows := map[string]string{}
	for _, group := range captured(linkToFlags, shared) {
		maps.Copy(rows, rowsOf(group+" flags"))
	}
	for _, flag := range anyFlag.FindAllString(shared, -1) {
		rows[flag] = rowsOf("puzzle flags")[flag]
	}
	for _, flag := range anyFlag.FindAllString(excepted, -1) {
		delete(rows, flag)
	}
	maps.Copy(rows, rowsOf(command))
	return rows
}

func TestFlagTablesMatchTheHelp(t *testing.T) {
	for _, name := range commandNames {
		help, rows := shell(t, ".", "relight help "+name), documentedFlags(t, name)
		flags := captured(flagInHelp, help)
		for _, flag := range flags {
			if rows[flag] == "" {
				t.Errorf("docs/commands.md lacks %s of %s", flag, name)
			}
		}
		for flag := range rows {
			if !slices.Contains(flags, flag) {
				t.Errorf("docs/commands.md gives %s the flag %s, which it lacks", name, flag)
			}
		}
		// The games and the solvers have pages of their own, and the engines are listed once.
		rows["--game"], rows["--solver"] = content(t, "docs/games.md"), content(t, "docs/solvers.md")
		rows["--engine"] = documentedFlags(t, "solve")["--engine"]
		for _, entry := range choicesInHelp.FindAllStringSubmatch(wrappedLine.ReplaceAllString(help, " "), -1) {
			for choice := range strings.SplitSeq(entry[2], ", ") {
				if !strings.Contains(rows[entry[1]], "`"+choice+"`") {
					t.Errorf("the docs lack the value %s for %s of %s", choice, entry[1], name)
				}
			}
		}
	}
}

// The tests above go by commandNames, so a command that it lacked would go undocumented.
func TestHelpListsTheDocumentedCommands(t *testing.T) {
	_, list, _ := strings.Cut(shell(t, ".", "relight help"), "Commands:\n")
	list, _, _ = strings.Cut(list, "\n\n")
	got := captured(regexp.MustCompile(`(?m)^  (\w+)`), list)
	if want := slices.Sorted(slices.Values(commandNames)); !slices.Equal(slices.Sorted(slices.Values(got)), want) {
		t.Errorf("the help lists %v, not %v", got, want)
	}
}

// The guide's program is an example of package solve, which is compiled and run there.
func TestDocsShowTheTestedService(t *testing.T) {
	asProgram := strings.NewReplacer("package solve_test", "package main", "func Example_service()", "func main()")
	want := "```go\n" + asProgram.Replace(content(t, "solve/example_service_test.go")) + "```\n"
	if !strings.Contains(content(t, "docs/go.md"), want) {
		t.Errorf("docs/go.md should hold:\n%s", want)
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	for _, page := range pages(t) {
		for _, link := range regexp.MustCompile(`(?:\]\(|src=")([\w./-]*)(?:#([\w-]+))?`).FindAllStringSubmatch(content(t, page), -1) {
			target := filepath.Join(filepath.Dir(page), cmp.Or(link[1], filepath.Base(page)))
			heading := regexp.MustCompile(`(?im)^#+ ` + strings.ReplaceAll(link[2], "-", "[ -]") + `$`)
			if _, err := os.Stat(target); err != nil || link[2] != "" && !heading.MatchString(content(t, target)) {
				t.Errorf("%s: %s leads nowhere", page, link[0])
			}
		}
	}
}
