package scoring

// Bucket is one point of a reliability curve.
type Bucket struct {
	Source, Name                        string
	BucketLo, BucketHi, Predicted       float64
	Observed, ObservedLow, ObservedHigh float64
	N                                   int64
}

// Sources are where forecasts come from, in the order to show them.
var Sources = []string{"verdicts", "takes", "forecasts"}

// SourceTitles name the sources for people.
var SourceTitles = map[string]string{"verdicts": "Verdicts", "takes": "Takes", "forecasts": "Imported forecasts"}
