package main

import (
	"go/build"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// stages lists the folders from the bottom of the pipeline to its top. A package may import only from its own stage
// and from those before it.
var stages = []string{
	"internal/base", "internal/read", "puzzle", "answer", "internal/scope", "internal/codes", "internal/check/verify", "internal/check/search",
	"gf2", "encode", "internal/algebra", "internal/rule",
	"order", "internal/rule/rowcol", "internal/rule/finite", // the row-and-column rule counts its steps by ordering them
	"internal/search", "internal/proof",
	"internal/check/outside", "solve", "level", "code", "internal/front", "internal/testing",
}

// The checker lies below all of the solver, and so cannot import it. It shares only what describes puzzles and answers.
const (
	firstOfChecker = "internal/check/verify"
	firstOfSolver  = "gf2"
)

// stageOf returns the last stage that holds a folder, or -1.
func stageOf(folder string) int {
	for i, stage := range slices.Backward(stages) {
		if strings.HasPrefix(folder+"/", stage+"/") {
			return i
		}
	}
	return -1
}

func TestNoImportRunsUpAndTheCheckerStandsApart(t *testing.T) {
	isChecker := func(stage int) bool { return stage >= stageOf(firstOfChecker) && stage < stageOf(firstOfSolver) }
	packages := 0
	err := filepath.WalkDir(".", func(folder string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || folder == "." {
			return err
		}
		found, err := build.ImportDir(folder, 0)
		if err != nil { // it holds no Go
			return nil
		}
		packages++

		stage := stageOf(filepath.ToSlash(folder))
		if stage < 0 || isChecker(stage) && len(found.SFiles) > 0 {
			t.Errorf("%s belongs to no stage, or is of the checker and has assembly", folder)
		}
		for _, path := range found.Imports {
			name, isOurs := strings.CutPrefix(path, "relight/")
			isSolver := stage >= stageOf(firstOfSolver) && stage < stageOf("solve") || stage == stageOf("level")
			if isOurs && (stageOf(name) > stage || isSolver && isChecker(stageOf(name))) {
				t.Errorf("%s imports %s", folder, name)
			}
		}
		return nil
	})
	if err != nil || packages < len(stages) {
		t.Fatalf("found %d packages (%v)", packages, err)
	}
}
