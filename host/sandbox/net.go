package sandbox

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// Net judges a request to a URL.
func (c *Cell) Net(target *url.URL) error {
	host, port := strings.ToLower(target.Hostname()), cmp.Or(target.Port(), defaultPorts[target.Scheme])
	if c.grants.Net.All || slices.ContainsFunc(c.grants.Net.Items, func(item string) bool { return matchesHost(item, host, port) }) {
		return nil
	}
	return c.refuse("connect to "+target.Host, "--allow-net", target.Host)
}

var defaultPorts = map[string]string{"http": "80", "https": "443"}

func matchesHost(item, host, port string) bool {
	grant := url.URL{Host: strings.ToLower(item)}
	if grant.Port() != "" && grant.Port() != port {
		return false
	}
	if domain, isWild := strings.CutPrefix(grant.Hostname(), "*."); isWild {
		return strings.HasSuffix(host, "."+domain)
	}
	return grant.Hostname() == host
}

// Transport judges every request, so each redirect too.
func (c *Cell) Transport() http.RoundTripper { return transport{c} }

type transport struct{ cell *Cell }

func (t transport) RoundTrip(request *http.Request) (*http.Response, error) {
	if err := t.cell.Net(request.URL); err != nil {
		if request.Body != nil {
			_ = request.Body.Close()
		}
		return nil, err
	}
	return http.DefaultTransport.RoundTrip(request)
}

// Socket judges a Unix socket, and returns a transport that stays on it.
func (c *Cell) Socket(path string) (http.RoundTripper, error) {
	if !c.grants.Net.All && !slices.Contains(c.grants.Net.Items, "unix:"+path) {
		return nil, c.refuse("connect to the socket "+path, "--allow-net", "unix:"+path)
	}
	dial := func(ctx context.Context, _, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", path)
	}
	return &http.Transport{DialContext: dial, DisableKeepAlives: true}, nil
}
