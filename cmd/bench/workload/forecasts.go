package workload

// Forecasts writes a CSV file of one overconfident forecaster who never gives the same probability twice.
func Forecasts(path string, forecasts int) error {
	d := newDice("forecasts", forecasts)
	return appendTo(path, func(out *sink) {
		out.printf("forecaster,probability,outcome\n")
		for _, rank := range d.Perm(forecasts) {
			probability, outcome := (float64(rank)+0.5)/float64(forecasts), 0
			if d.IntN(10*forecasts) < forecasts+8*rank {
				outcome = 1
			}
			out.printf("oracle,%.12f,%d\n", probability, outcome)
		}
	})
}
