// Package e2e tests the built program from outside: the command scripts in
// testdata/script, and the cases whose answers were recorded from Claude Code.
package e2e
