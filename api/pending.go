package api

import (
	"slices"
	"strings"

	"modrun/api/classic"
	"modrun/chain"
)

// pendingEvents are rows whose rules are not written yet.
func pendingEvents() (rows []Event) {
	for _, name := range strings.Fields(`tool.call tool.check tool.judge tool.run ui.scroll ui.focus agent.offer agent.spawn agent.report
		prompt.submit prompt.mention tool.offer command.run config.set telemetry.log telemetry.mark vcs.isolate vcs.status vcs.release
		session.receive session.append session.send session.compact session.load`) {
		rows = append(rows, Event{Event: chain.Event{Name: name, Down: object(), Up: object()}, Gate: true, Raisable: true})
	}
	for _, name := range strings.Fields(`attribution.text command.describe config.describe skill.prompt tool.describe prompt.attachment
		prompt.autocomplete prompt.change prompt.compose prompt.context prompt.edit prompt.fill prompt.section prompt.suggest session.attach
		session.detach session.end session.measure session.start session.state session.stop turn.complete turn.start turn.step vcs.detect
		vcs.diff vcs.list ui.offer ui.tip`) {
		rows = append(rows, Event{Event: chain.Event{Name: name, Down: object(), Up: object()}, Raisable: true})
	}
	for _, name := range strings.Fields(pendingOps) {
		rows = append(rows, op(name))
	}
	for _, event := range classic.Events {
		rows = append(rows, Event{Event: chain.Event{Name: classic.Prefix + event.Name}, Gate: true, Raisable: event.Name != "PreToolUse"})
	}
	for i := range rows {
		rows[i].Streams = rows[i].Name == "turn.step" || rows[i].Name == "process.spawn"
		rows[i].Reach = map[string]chain.Reach{"tool.run": chain.NameOnly, "telemetry.log": chain.NounGlob, "telemetry.mark": chain.NounGlob}[rows[i].Name]
	}
	return rows
}

const pendingOps = `model.complete model.classify model.fork audio.play audio.speak mcp.call mcp.connect session.cwd session.root session.model
session.turns session.id session.messages session.repo session.surface session.surfaces session.authorize session.identity session.usage
session.version session.info session.machine session.redact session.waitUntil turn.abort prompt.read prompt.paint tool.list tool.register
command.list command.register config.list agent.list agent.limits agent.register agent.call ui.toast ui.status ui.log ui.notice ui.open
ui.close ui.panes ui.place theme.set theme.clear ui.selection ui.copy ui.view ui.notify ui.cancelNotify ui.blit fs.read fs.write fs.remove
fs.rename fs.copy fs.list fs.exists fs.stat fs.ancestors store.get store.set store.delete store.keys state.get state.set clock.now clock.sleep
clock.after clock.every http.fetch process.run process.spawn process.hookEnv process.open process.send process.end process.read
process.signal process.close settings.read env.get env.set wasm.compile`

func pendingMethods() (rows []Method) {
	implies := map[string][]string{
		"fs.copy": {"fs.read", "fs.write"}, "fs.rename": {"fs.read", "fs.write"}, "fs.remove": {"fs.write"},
		"http.stream": {"http.fetch"}, "model.stream": {"model.complete"},
	}
	for _, verb := range strings.Fields("open read send signal end close") {
		implies["process."+verb] = []string{"process.spawn"}
	}
	for _, name := range slices.Concat(strings.Fields(pendingOps), strings.Fields(`ui.ask ui.scroll ui.focus model.stream session.compact
		session.load session.send session.append prompt.submit prompt.media prompt.fill prompt.suggest prompt.compose tool.call tool.check
		command.run config.set telemetry.log telemetry.mark agent.spawn http.stream vcs.detect vcs.diff vcs.isolate vcs.list vcs.status vcs.release`)) {
		rows = append(rows, Method{Name: name, Implies: implies[name], Run: func(c *Call) (any, error) { return nil, c.Errorf("not built yet") }})
	}
	return rows
}
