//go:build unix

package main

// The commands that the docs and the help show are run, so that they cannot drift.

import (
	"cmp"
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
	outsideProgram = regexp.MustCompile(`\b(cadical|cbc|veripb)\b`)
	flagInHelp     = regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[a-z-]+)`)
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

func TestEveryFlagIsDocumented(t *testing.T) {
	documented := regexp.MustCompile(`--[a-z-]+`).FindAllString(content(t, "docs/commands.md"), -1)
	for _, name := range commandNames {
		for _, flag := range flagInHelp.FindAllStringSubmatch(shell(t, ".", "relight help "+name), -1) {
			if !slices.Contains(documented, flag[1]) {
				t.Errorf("docs/commands.md lacks %s of %s", flag[1], name)
			}
		}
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
