package outside

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// workplace is a folder, and the names of one run's files in it.
type workplace struct {
	dir                                   string
	kept                                  bool
	problem, log, errors, solution, proof string
}

// newWorkplace names the files after the solver, with the first number that is free. So
// it replaces no file, and no verdict of an earlier run can pass for this one's.
func newWorkplace(keep string, s *Solver) (*workplace, error) {
	w := &workplace{dir: keep, kept: keep != ""}
	var err error
	if w.kept {
		err = os.MkdirAll(keep, 0o777)
	} else {
		w.dir, err = os.MkdirTemp("", "relight-")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot make a folder for the solver's files: %w", err)
	}
	for number := 1; ; number++ {
		stem := fmt.Sprintf("%s-%d", s.Name, number)
		w.problem = stem + "." + string(s.Format)
		w.log = stem + ".log"
		w.errors = stem + ".err"
		w.solution = stem + ".sol"
		w.proof = stem + ".drat"
		if s.Name == VeriPB {
			w.proof = stem + ".pbp"
		}
		if len(w.files()) == 0 {
			return w, nil
		}
	}
}

// files lists the paths of the run's files that exist.
func (w *workplace) files() (paths []string) {
	for _, name := range []string{w.problem, w.log, w.errors, w.solution, w.proof} {
		paths = append(paths, filepath.Join(w.dir, name))
	}
	return slices.DeleteFunc(paths, func(path string) bool {
		_, err := os.Lstat(path)
		return err != nil
	})
}

// create makes a new file, and has it filled. It leaves no file that is only partly filled.
func (w *workplace) create(name string, fill func(*os.File) error) error {
	file, err := os.OpenFile(filepath.Join(w.dir, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	err = errors.Join(fill(file), file.Close())
	if err != nil {
		os.Remove(file.Name())
	}
	return err
}

// leave removes what is not to stay, and lists the rest. Only a refutation has a proof.
func (w *workplace) leave(refuted bool) (kept []string) {
	if !w.kept {
		os.RemoveAll(w.dir)
		return nil
	}
	if !refuted {
		os.Remove(filepath.Join(w.dir, w.proof))
	}
	if info, err := os.Stat(filepath.Join(w.dir, w.errors)); err == nil && info.Size() == 0 {
		os.Remove(filepath.Join(w.dir, w.errors))
	}
	return w.files()
}
