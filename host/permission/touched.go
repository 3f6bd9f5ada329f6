package permission

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"modrun/host/permission/internal/cmdline"
	"modrun/host/permission/internal/program"
)

const globCharacters = "*?["

// place is where a command of a line runs, as far as that is known.
type place struct {
	dirs      []string // the folders that it may run in
	isUnsure  bool     // a cd in the line may fail or be skipped
	isAdrift  bool     // a cd in the line may lead anywhere, through CDPATH
	mayChange bool     // a command of the line may change what a path leads to
	isPiped   bool
}

// keeps reports whether an ask outlasts the milder one about a cd. Claude Code judges each side of a pipe alone.
func (at place) keeps(verdict Verdict) bool { return verdict.isSafety && at.isPiped }

// decideTouched gives the strictest verdict on the files that the line visibly touches.
func (j *judge) decideTouched(line *cmdline.Line) Verdict {
	verdict := allowed(nil)
	if line.Clarity >= cmdline.Opaque {
		return verdict
	}
	at := j.startOf(line)
	for _, c := range line.Commands {
		if c.IsHidden {
			continue
		}
		verdict = stricter(verdict, j.decideOperands(c, at).about(c.Source))
		verdict = stricter(verdict, j.decideRedirects(c, at).about(c.Source))
		at = j.after(c, at)
	}
	return verdict
}

func (j *judge) startOf(line *cmdline.Line) place {
	at := place{dirs: []string{j.Cwd}, isPiped: line.HasPipe}
	at.mayChange = line.HasAssignment || line.ExpandsVariable || line.HasRareRedirect
	for i, c := range line.Commands {
		if !c.ChangesFolder() {
			at.mayChange = at.mayChange || !c.IsReadOnly() || c.Name() == "xargs"
			continue
		}
		target := cdTarget(c)
		isAnchored := isAbsolute(target) || strings.HasPrefix(target+"/", "./")
		isFollowed := isAnchored && i == 0 && line.IsChain && isPlainCd(c) && j.isInside(j.absolute(target, j.Cwd))
		at.isAdrift = at.isAdrift || !isAnchored
		at.isUnsure = at.isUnsure || !isFollowed
	}
	return at
}

// isPlainCd reports whether a command is cd and its arguments, with nothing in front, no wildcard and no redirect.
func isPlainCd(c *cmdline.Command) bool {
	return c.Words[0].Value == "cd" && c.IsBare() && !c.HasWildcard() && c.Source == cmdline.Written(c.Words)
}

func cdTarget(c *cmdline.Command) string {
	argv := cmdline.Values(c.Core())
	argv[0] = "cd"
	if slices.Contains(argv, "-") {
		return "-"
	}
	return program.Files(argv)[0]
}

// after returns where the commands that follow c run.
func (j *judge) after(c *cmdline.Command, at place) place {
	if !c.ChangesFolder() {
		return at
	}
	next := j.absolute(cdTarget(c), at.dirs[0])
	at.dirs = []string{next}
	if at.isUnsure {
		at.dirs = append(at.dirs, j.Cwd)
	}
	return at
}

// judgedAs is the command whose operands count as files. A few programs are known by their full path too.
func judgedAs(c *cmdline.Command) (argv []string) {
	if len(c.Words) == 0 {
		return nil
	}
	argv = cmdline.Values(c.Program())
	if base := path.Base(argv[0]); slices.Contains([]string{"cp", "mv", "rm", "rmdir", "tee"}, base) {
		argv[0] = base
	}
	return argv
}

func (j *judge) decideOperands(c *cmdline.Command, at place) Verdict {
	verdict := allowed(nil)
	argv := judgedAs(c)
	if len(argv) == 0 {
		return verdict
	}
	name := argv[0]
	switch {
	case name == "cd" && len(argv) > 2 && !hasFlags(argv[1:]):
		return ask("A cd with several folders needs approval")
	case name == "cd" && len(argv) == 2 && argv[1] == "-":
	case program.Edits(name) && (c.HasWildcard() || !program.IsReadOnly(argv) || path.Base(c.Name()) == "env"):
		return j.decideEdits(argv, len(argv) < len(c.Words) || c.HasPrefix(), at)
	case program.Reads(name):
		// cd is followed, so where it leads is known.
		if name == "cd" {
			at = place{dirs: at.dirs}
		}
		if name == "git" && len(argv) > 2 && argv[1] == "-C" {
			at.dirs = append(slices.Clip(at.dirs), j.absolute(argv[2], at.dirs[0]))
		}
		for _, file := range program.Files(argv) {
			verdict = stricter(verdict, j.decideShellRead(file, at))
		}
	}
	return verdict
}

func (j *judge) hasReadRule(decision Decision) bool {
	return j.find(decision, func(r *Rule) bool { return r.Tool == "Read" }) != nil
}

func (j *judge) decideRedirects(c *cmdline.Command, at place) Verdict {
	verdict := allowed(nil)
	for _, file := range c.Reads {
		verdict = stricter(verdict, j.decideShellRead(file.Value, at))
		if at.isUnsure && !isAbsolute(file.Value) {
			verdict = stricter(verdict, ask("A command that changes folder and then reads a file needs approval"))
		}
	}
	for _, file := range c.Writes {
		written := j.decideShellWrite(file.Value, at, j.decideWrite)
		if strings.HasPrefix(file.Source, "~") || strings.ContainsAny(file.Value, globCharacters) {
			written = stricter(uncheckedPath(), written)
		}
		verdict = stricter(verdict, written)
	}
	return verdict
}

func isAbsolute(file string) bool {
	return filepath.IsAbs(file) || strings.HasPrefix(file, "/") || strings.HasPrefix(file, "~")
}

func uncheckedPath() Verdict { return ask("A path in this command can't be checked before it runs") }

func (j *judge) decideShellRead(file string, at place) Verdict {
	verdict := allowed(nil)
	for _, dir := range at.dirs {
		verdict = stricter(verdict, j.decideRead(j.absolute(globFolder(file), dir)))
	}
	switch {
	case mayLeadElsewhere(file):
		return stricter(verdict, uncheckedPath())
	case !isAbsolute(file) && j.mayBeAnother(file, at) && j.hasReadRule(Deny):
		return stricter(verdict, ask("The files that this command reads can't be checked against the Read deny rules"))
	}
	return verdict
}

// mayBeAnother reports whether a relative path can lead, after a cd, to a file that was not judged.
func (j *judge) mayBeAnother(file string, at place) bool {
	return at.isAdrift || at.isUnsure && (at.mayChange || j.mayBeSeveral(file, at))
}

// mayBeSeveral reports whether a path can stand for more than one file.
func (j *judge) mayBeSeveral(file string, at place) bool {
	info, err := os.Stat(j.absolute(file, at.dirs[0]))
	return err == nil && info.IsDir() || strings.ContainsAny(file, globCharacters) || strings.HasPrefix(file, "..")
}

// globFolder is the folder in which a wildcard looks, or file itself if it has none.
func globFolder(file string) string {
	first := strings.IndexAny(file, globCharacters)
	if first < 0 {
		return file
	}
	return file[:strings.LastIndex(file[:first], "/")+1]
}

// mayLeadElsewhere reports whether a path depends on more than its text: a folder before .. may be a link.
func mayLeadElsewhere(file string) bool {
	parts := strings.Split(file, "/")
	first := slices.IndexFunc(parts, func(part string) bool { return part != "" && part != "." && part != ".." })
	known := strings.ReplaceAll(file, cmdline.Unknown, "")
	mayExpand := strings.ContainsAny(known, "$`") || strings.HasPrefix(file, "=")
	return mayExpand || cmdline.HasOddTilde(file) || first >= 0 && slices.Contains(parts[first:], "..")
}

// decideShellWrite judges a file that is written in each folder that the command may run in.
func (j *judge) decideShellWrite(file string, at place, decide func(name string) Verdict) Verdict {
	verdict := allowed(nil)
	for _, dir := range at.dirs {
		verdict = stricter(verdict, decide(j.absolute(file, dir)))
	}
	switch {
	case at.isUnsure && verdict.Decision != Deny && !at.keeps(verdict):
		return ask("A command that changes folder and writes needs approval")
	case mayLeadElsewhere(file) || strings.Contains(file, cmdline.Unknown):
		return stricter(verdict, uncheckedPath())
	}
	return verdict
}

// decideEdits judges the operands of a program such as rm. Behind a wrapper, what cp reads counts as edited too.
func (j *judge) decideEdits(argv []string, isWrapped bool, at place) Verdict {
	name, files := argv[0], program.Files(argv)
	verdict := allowed(nil)
	if name == "tee" {
		files = slices.DeleteFunc(files, func(file string) bool { return file == "/dev/null" })
	}
	for i, file := range files {
		isSource := (name == "cp" || name == "mv") && i < len(files)-1
		if isSource || name == "sed" {
			if read := j.decideShellRead(file, at); read.Decision == Deny {
				return read
			}
		}
		if strings.ContainsAny(file, globCharacters) {
			verdict = stricter(verdict, ask("A wildcard in this command can't be checked before it runs"))
			continue
		}
		decide := j.decideEdit
		if isSource && name == "cp" && !isWrapped && !j.copiesTree(argv[1:], file, at) {
			decide = j.decideCopied
		}
		verdict = stricter(verdict, j.decideShellWrite(file, at, decide))
		if isSource {
			// The last operand may be a folder, in which the file keeps its name.
			arrival := path.Join(files[len(files)-1], path.Base(file))
			if written := j.decideShellWrite(arrival, at, j.decideEdit); written.Decision == Deny {
				return written
			}
		}
	}
	switch {
	case verdict.Decision == Deny, at.isUnsure && at.keeps(verdict):
	case (name == "cp" || name == "mv") && hasFlags(argv[1:]):
		// One such as -t changes which operand is written.
		return ask("%s with flags needs approval", name)
	case at.isUnsure && (name != "tee" || len(files) > 0):
		return ask("A command that changes folder and writes needs approval")
	}
	return verdict
}

// copiesTree reports whether cp may take a whole folder. Claude Code then holds its source to the Edit deny rules too.
func (j *judge) copiesTree(args []string, source string, at place) bool {
	recurses := func(arg string) bool { return strings.HasPrefix(arg, "-") && strings.ContainsAny(arg, "rRa") }
	return slices.ContainsFunc(args, recurses) || hasFlags(args) && j.mayBeSeveral(source, at)
}

// decideEdit judges a file that a program changes. Inside the working folders the program itself is what needs a rule.
func (j *judge) decideEdit(name string) Verdict {
	verdict := j.decideWrite(name)
	if verdict.weight() <= 1 && j.isInside(name) {
		return allowed(nil)
	}
	return verdict
}

// decideCopied judges what cp reads. Claude Code takes it for written too, but for the Edit deny rules.
func (j *judge) decideCopied(name string) Verdict {
	verdict := j.decideUndenied(name)
	if verdict.weight() <= 1 && j.isInside(name) {
		return allowed(nil)
	}
	return verdict
}
