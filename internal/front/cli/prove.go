package cli

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/spf13/pflag"

	"relight/answer"
	"relight/internal/front/shell"
	"relight/solve"
)

var proveCommand = command{
	name: "prove", arguments: "BOARD -o NAME.pbp",
	summary: "write a proof of the minimum, for VeriPB to check",
	details: `Writes a cutting-planes proof in VeriPB's format 3, and beside it, as NAME.opb, the model
that it is about: one equation for each bulb. If the proof would be too long, it says so
at once, and writes nothing. --timeout is for the search that comes first.`,
	examples: []string{"relight prove testdata/ponder-30.txt -o bonus.pbp"},
	declare: func(flags *pflag.FlagSet) action {
		f, search := declarePuzzleFlags(flags), declareSearchFlags(flags)
		f.declareCode(flags, asksDistance)
		return func(ctx context.Context, c *console, arguments []string) error {
			if c.outputExtension() != "pbp" {
				return errors.New("prove writes two files, and needs -o NAME.pbp; the model is then NAME.opb")
			}
			l, err := f.load(ctx, c, arguments)
			if err != nil {
				return err
			}
			model := *c
			model.outputPath = c.outputPath[:len(c.outputPath)-len("pbp")] + "opb"
			if err := errors.Join(c.checkOutput(), model.checkOutput()); err != nil {
				return err
			}

			searching, options, end := search.begin(ctx, c)
			proof, err := solve.Prove(searching, l.Question(), options)
			end()
			if errors.Is(err, solve.ErrNoProof) {
				return exit{exitStopped, errors.New(err.Error())}
			} else if err != nil {
				return err
			}
			// The model is put in place only once the proof is whole, so that a stop leaves the old pair.
			err = c.write(func(w io.Writer) error {
				if err := proof.Write(ctx, w); err != nil {
					return err
				}
				return model.write(proof.WriteModel)
			})
			if errors.Is(err, solve.ErrNoProof) {
				return exit{exitStopped, errors.New(err.Error())}
			} else if err != nil {
				return err
			}
			c.sayVerdict(l, proof.Result, proof.Result.Verdict(l.Notation))
			c.say(describeProof(proof, model.outputPath, c.outputPath))
			return nil
		}
	},
}

func describeProof(proof *solve.Proof, modelPath, proofPath string) string {
	model := "The model is the plain one, with an equation for each bulb."
	if proof.Result.Kind() == answer.Distance {
		model = "The model has an equation for each check, and asks for a word."
	} else if !proof.Plain {
		model = "The model is that of export, which counts the detours by the theorem in docs/minimality.md."
	}
	return strings.Join([]string{model, "The proof is by " + proof.Method() + ".",
		`"` + shell.Join("veripb", modelPath, proofPath) + `" should end in "` + proof.Verdict() + `".`}, " ")
}
