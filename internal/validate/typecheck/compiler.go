package typecheck

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"modrun/internal/base/child"
	"modrun/internal/base/paths"
)

// compilerVariable names a tsc to trust wherever it lies. The npm package and the action set it to their own.
const compilerVariable = "MODRUN_TSC"

// findCompiler returns the tsc that may check the plugin in root, and a PATH to run it with.
// Neither leads into the plugin's checkout, since tsc may be a script that looks for node.
func findCompiler(root string) (compiler, searchPath string, err error) {
	foreign := checkoutFolders(root)
	isForeign := func(path string) bool {
		return !filepath.IsAbs(path) || slices.ContainsFunc(foreign, func(folder string) bool {
			return paths.Holds(folder, path) || paths.Holds(folder, resolved(path))
		})
	}
	listed := filepath.SplitList(os.Getenv("PATH"))
	trustedPath := func() string {
		trusted := slices.DeleteFunc(slices.Clone(listed), isForeign)
		return strings.Join(trusted, string(filepath.ListSeparator))
	}
	if named := os.Getenv(compilerVariable); named != "" {
		compiler, err := child.Find(named, resolved("."), child.ParseEnv(os.Environ()))
		if err != nil {
			return "", "", fmt.Errorf("%s names no program: %w", compilerVariable, err)
		}
		return nativeOf(compiler), trustedPath(), nil
	}
	err = errors.New("there is no tsc on PATH")
	for _, dir := range listed {
		compiler, lookErr := exec.LookPath(filepath.Join(dir, "tsc"))
		switch {
		case lookErr != nil:
		case isForeign(dir) || isForeign(compiler):
			err = fmt.Errorf("the only tsc on PATH is the checkout's own (to trust it, name it in %s)",
				compilerVariable)
		default:
			return nativeOf(compiler), trustedPath(), nil
		}
	}
	return "", "", err
}

// checkoutFolders lists the folders whose content may have come with the plugin: its own, each repository around it
// but one that is the user's home, and each node_modules above it, which npx and npm run put on PATH.
func checkoutFolders(root string) []string {
	home, _ := os.UserHomeDir() // without one, every repository counts
	var folders []string
	for _, start := range []string{root, resolved(root)} {
		folders = append(folders, start)
		for dir := start; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			folders = append(folders, filepath.Join(dir, "node_modules"))
			if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil && !paths.Same(dir, home) {
				folders = append(folders, dir)
			}
		}
	}
	return folders
}

// resolved is path, absolute and with its links followed as far as that can be done.
func resolved(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// nativeOf is the program that TypeScript 7's launcher would start: starting Node first costs more than the check.
// For any other compiler it is that compiler.
func nativeOf(compiler string) string {
	pkg, isLauncher := strings.CutSuffix(resolved(compiler), filepath.FromSlash("/typescript/bin/tsc"))
	_, err := os.Stat(filepath.Join(pkg, "typescript", "lib", "getExePath.js"))
	if !isLauncher || err != nil {
		return compiler
	}
	platform := strings.NewReplacer("amd64", "x64", "windows", "win32").Replace(runtime.GOOS + "-" + runtime.GOARCH)
	for _, modules := range []string{filepath.Join(pkg, "typescript", "node_modules"), pkg} {
		program := filepath.Join(modules, "@typescript", "typescript-"+platform, "lib", "tsc")
		if native, err := exec.LookPath(program); err == nil {
			return native
		}
	}
	return compiler
}
