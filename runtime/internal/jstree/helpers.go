package jstree

// The names by which a rewritten tree asks its realm for a function written in Go. No author can spell them.
const (
	DenseHelper  = "%dense"
	SpreadHelper = "%spread"
	PutHelper    = "%put"
)
