package scan

import (
	"strings"
)

const maxRegistered = 512

func (s *scanner) readRegistration(method string, given value, at Site) {
	kind, spec := nounOf(method), given.resolved().object()
	if spec == nil {
		s.UnreadRegisters.add(method, at)
		return
	}
	isCertain := given.object() != nil && !spec.isOpen
	names := []value{spec.get("name")}
	if spec.has("aliases") {
		aliases, _ := spec.get("aliases").resolved().items()
		if _, isInPlace := spec.get("aliases").items(); !isInPlace {
			s.UnreadRegisters.add(method, at)
		}
		names = append(names, aliases...)
	}
	if !isCertain {
		s.UnreadRegisters.add(method, at)
	}
	for i, given := range names {
		name, isRead := given.resolved().text()
		if !isRead || !isWellFormed(name) {
			s.UnreadRegisters.add(method, at)
			continue
		}
		s.Registered[kind].add(name, at)
		if kind == "command" && i == 0 && isCertain {
			s.commands[name] = true
		}
	}
}

func isWellFormed(name string) bool {
	isStray := func(r rune) bool {
		return !(r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || r == '_' || r == '-')
	}
	return name != "" && len(name) <= 64 && !strings.ContainsFunc(name, isStray)
}

// markRenamers marks the registrations whose names a hook of the module may change.
func (s *scanner) markRenamers() {
	for kind, names := range s.Registered {
		method := kind + ".register"
		for _, hook := range s.Hooks {
			if kind != "tool" && hook.hears(method) || s.Calls.Has(method) && hook.hears(createEvent) {
				s.UnreadRegisters.add(method, hook.Site)
			}
		}
		if len(names) > maxRegistered {
			s.UnreadRegisters.add(method, s.Calls[method])
			clear(names)
		}
	}
}
