package permission

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"modrun/host/permission/internal/cmdline"
	"modrun/host/permission/internal/program"
	"modrun/internal/base/paths"
)

// isIdleCd knows a cd to the full path of the folder that the shell is in, which Claude Code leaves out.
func (j *judge) isIdleCd(c *cmdline.Command) bool {
	if len(c.Words) != 2 || c.Words[0].Value != "cd" || len(c.Writes) > 0 || c.HasPrefix() {
		return false
	}
	return strings.TrimSuffix(paths.FromGitBash(c.Words[1].Value), "/") == filepath.ToSlash(j.Cwd)
}

// decideFolders asks where git could run in a folder whose configuration is not the project's: that can run programs.
func (j *judge) decideFolders(line *cmdline.Line) Verdict {
	moves := slices.DeleteFunc(slices.Clone(line.Commands), func(c *cmdline.Command) bool { return !c.ChangesFolder() })
	if len(moves) > 1 {
		return ask("A command that changes folder more than once needs approval").about(moves[1].Source)
	}
	if !slices.ContainsFunc(line.Commands, (*cmdline.Command).RunsGit) {
		return allowed(nil)
	}
	if len(moves) == 1 && (moves[0] != line.Commands[0] || !staysPut(moves[0]) && !j.isIdleCd(moves[0])) {
		return ask("A command that changes folder and runs git needs approval").about(moves[0].Source)
	}
	for _, c := range line.Commands {
		if slices.ContainsFunc(createdFiles(c), isPartOfRepository) {
			return ask("A command that makes a repository's files and runs git needs approval").about(c.Source)
		}
	}
	return allowed(nil)
}

func staysPut(cd *cmdline.Command) bool {
	text := strings.Join(cmdline.Values(cd.Core()), " ")
	return text == "cd ." || text == "cd ./"
}

func createdFiles(c *cmdline.Command) []string {
	files := cmdline.Values(c.Writes)
	if name := c.Name(); program.Edits(name) && name != "rm" && name != "rmdir" && name != "sed" {
		files = append(files, program.Files(cmdline.Values(c.Core()))...)
	}
	return files
}

// repositoryParts make git take a folder for a bare repository.
var repositoryParts = []string{"HEAD", "objects", "refs", "hooks"}

func isPartOfRepository(file string) bool {
	top, _, _ := strings.Cut(filepath.ToSlash(filepath.Clean(file)), "/")
	return slices.ContainsFunc(repositoryParts, func(part string) bool { return strings.EqualFold(top, part) })
}

// mayBeBareRepository reports whether git could take the working folder's own files for its configuration.
func (j *judge) mayBeBareRepository() bool {
	exists := func(name string) bool {
		_, err := os.Lstat(filepath.Join(j.Cwd, name))
		return err == nil
	}
	return !exists(".git") && slices.ContainsFunc(repositoryParts[:3], exists)
}
