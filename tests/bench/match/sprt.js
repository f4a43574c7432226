// A sequential test of two hypotheses: that A is `elo0` stronger than B, and that it is `elo1`.
// A sample is a pair of games from one opening, which scores 0, 1/4, 1/2, 3/4 or 1.

// A score that has not occurred yet counts as this much of a pair, so that every mean is possible.
const UNSEEN = 1e-3;
const BISECTIONS = 60;

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

const scoreOfElo = (elo) => 1 / (1 + 10 ** (-elo / 400));

/**
 * The log-likelihood of the counts under the likeliest distribution that has this mean, less a
 * constant. That distribution divides each frequency by 1 + tilt × (score - mean), for one tilt.
 */
function logLikelihood(counts, mean) {
  const total = (term) => sum(counts.map((count, index) => count * term(index / 4 - mean)));
  let [low, high] = [-1 / (1 - mean), 1 / mean];
  for (let step = 0; step < BISECTIONS; step++) {
    const tilt = (low + high) / 2;
    if (total((excess) => excess / (1 + tilt * excess)) > 0) low = tilt;
    else high = tilt;
  }
  return -total((excess) => Math.log(1 + low * excess));
}

/**
 * `counts` are the pairs with each of the five scores. `alpha` is the chance to pass a change that
 * is worth `elo0`, and `beta` to fail one that is worth `elo1`. The verdict is null while open.
 */
export function sprt(counts, { elo0, elo1, alpha, beta }) {
  const padded = counts.map((count) => count || UNSEEN);
  const llr = logLikelihood(padded, scoreOfElo(elo1)) - logLikelihood(padded, scoreOfElo(elo0));
  const lower = Math.log(beta / (1 - alpha));
  const upper = Math.log((1 - beta) / alpha);
  const isOpen = llr > lower && llr < upper;
  return { elo0, elo1, llr, lower, upper, verdict: isOpen ? null : llr > 0 ? "passed" : "failed" };
}
