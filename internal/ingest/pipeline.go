package ingest

import (
	"iter"
	"sync"
)

const (
	chunkEvents = 256
	chunkBytes  = 1 << 20
)

// decodeAhead reads and decodes on a second goroutine while take, on the caller's, stores.
func decodeAhead(records iter.Seq2[Record, error], setting Event, decoder Decoder, take func(*decoded) error) error {
	chunks, stop := make(chan []decoded, 2), make(chan struct{})
	var readErr error
	var untaken sync.WaitGroup
	go func() {
		defer close(chunks)
		var chunk []decoded
		size := 0
		send := func() bool {
			untaken.Add(1)
			select {
			case chunks <- chunk:
				if size > 2*chunkBytes {
					untaken.Wait() // reading ahead of very long lines would hold several at once
				}
				chunk, size = make([]decoded, 0, len(chunk)), 0
				return true
			case <-stop:
				return false
			}
		}
		for setting.Record, readErr = range records {
			if readErr != nil {
				return
			}
			chunk = append(chunk, decoded{Event: setting})
			chunk[len(chunk)-1].decode(decoder)
			if size += setting.size(); (len(chunk) == chunkEvents || size > chunkBytes) && !send() {
				return
			}
		}
		send()
	}()

	var takeErr error
	for chunk := range chunks { // runs to the end even after a failure, so that the reader is done with its file
		for i := 0; i < len(chunk) && takeErr == nil; i++ {
			if takeErr = take(&chunk[i]); takeErr != nil {
				close(stop)
			}
		}
		clear(chunk)
		untaken.Done()
	}
	if takeErr != nil {
		return takeErr
	}
	return readErr
}
