"""What the prose of lesson 08 says, held against the lesson's own variables."""

claim("The error is 5.6", round(error(start, X, T), 1) == 5.6)
finely = [core.fit_network(X, T, centers, width).error(X, T) for width in np.geomspace(0.02, 3, 60)]
claim("Even with the best width and no ridge, it is 2.8", round(lowest, 1) == round(min(finely), 1) == 2.8)

ends = {center: one_unit_path(center, 0.005)[-1] for center in [-1.2, -0.8, -0.2, 0.4, 1.0, 1.4]}
claim("ends in the dip", all(np.allclose(ends[c], [0.47, 0.15], atol=0.02) for c in [-0.2, 0.4, 1.0]))
claim("From the left it shrinks to nothing", all(abs(ends[c][1]) < 0.1 for c in [-1.2, -0.8]))
claim("it fits only the last few readings", 0 < np.sum(one_unit(ends[1.4], X) < -0.1) < 10)
for rate in [0.001, 0.005, 0.01, 0.02]:
    too_wide_by = one_unit_path(-0.2, rate)[:20, 1] - ends[-0.2][1]  # later, rounding steers a wild path
    jumps = (too_wide_by[:-1] * too_wide_by[1:] < 0) & (np.abs(np.diff(too_wide_by)) > 0.05)
    claim("With a rate of 0.01 or more, the steps jump across the minimum", jumps.any() == (rate >= 0.01))

claim("agrees to five decimals", np.abs(flatten(ours) - estimated).max() < 5e-6)
claim("the check catches a copy with a bug", np.abs(flatten(buggy) - estimated).max() > 1)

slow, steady, jumpy = (np.array(errors_along(path)) for path in plain_paths.values())
claim("the error falls slowly", steady[-1] < 1 and 4 < slow[-1] < slow[0])
claim("falls fast at first, and then begins to jump", jumpy[40] < steady[40] and jumpy.max() > jumpy[0])
first_below = np.argmax(np.array(limits) < 0.01)
first_rise = np.argmax(np.diff(jumpy) > 0)
claim("In the gray epochs it is below our rate", 0 < first_below < first_rise < len(limits))
claim(
    "the direction of greatest curvature limits",
    min(rate_limit(pulse_gradient, theta) for theta in plain_paths[0.005]) > 0.005
    and np.all(np.diff(steady) < 0),
)
later = unflatten(plain_paths[0.01][40], start)
for name in ["widths", "weights"]:
    put_back = rate_limit(pulse_gradient, flatten(later | {name: start[name]}))
    claim("It falls as the units become narrow and their weights grow", put_back > 1.2 * limits[40])
no_ridge = parameters_of(core.fit_network(X, T, centers, first.widths))
claim(
    "large weights that nearly cancel",
    np.abs(no_ridge["weights"]).max() > 5 and rate_limit(pulse_gradient, flatten(no_ridge)) < limits[0] / 10,
)

too_fast = descend(pulse_gradient, flatten(start), 0.02, 30)
claim("can also make a width negative", any(unflatten(at, start)["widths"].min() < 0 for at in too_fast))
trained = train(start, 0.01, 300)
falling = np.array([error(now, X, T) for now in trained])
claim("the rate 0.01 no longer causes jumps", np.all(np.diff(falling) < 0))
claim("The error falls to 0.36", round(falling[-1], 2) == 0.36)
claim("A width can still shrink toward zero", train(no_ridge, 0.005, 100)[-1]["widths"].min() < 0.06)
left_to_right = np.argsort(centers[:, 0])
claim("Three units become narrower", trained[-1]["widths"][left_to_right[2:]].max() < 0.6 * first.widths[0])
claim("The two on the left never reach it", trained[-1]["centers"][left_to_right[:2]].max() < -0.7)
_, start_Z, start_Y = forward(start, X)
pulls = ((T - start_Y) * start["weights"].T * start_Z * (X - centers.T))[:, left_to_right]
from_the_pulse = np.abs(pulls[X[:, 0] > 0.2].sum(axis=0))
claim("three widths from the dip", round((ends[0.4][0] - centers.min()) / first.widths[0]) == 3)
claim("the pulse hardly pulls on it", from_the_pulse[0] < from_the_pulse[1:].min() / 5)
claim("the pulls of different points nearly cancel", abs(pulls[:, 1].sum()) < from_the_pulse[1] / 3)
from_the_left = train(parameters_of(core.fit_network(X, T, centers - 1, first.widths, alpha=1)), 0.01, 300)
claim("the peak is missed, and $E$ stays above 2", min(error(now, X, T) for now in from_the_left) > 2)

by_rate = [error(train(start, rate, 100)[-1], X, T) for rate in np.arange(0.004, 0.021, 0.002)]
claim(
    "a lower error in 25 passes over the data than gradient descent reaches in 100",
    error(runs["L-BFGS"][25], X, T) < min(by_rate) < min(by_rate[0], by_rate[-1]),
)

claim("12 units, with 37 parameters", core.count_parameters(1, 12, 1) == 37)
claim("The training error keeps falling", np.all(np.diff([each.error(*few) for each in history]) <= 0))
claim(
    "the validation error turns and rises",
    rms(history[-1].predict, *held_out) > 1.5 * rms(stopped.predict, *held_out),
)


def last_over_stopped(N, seed):
    rng = np.random.default_rng(seed)
    training, validation, test = three_sets(readings, N, rng)
    centers = core.kmeans(training[0], core.random_rows(training[0], 12, rng))
    network = core.fit_network(*training, centers, core.nearest_center_width(centers), alpha=1)
    path = refinements(network, training, 0, 200)
    return rms(path[-1].predict, *test) / rms(best_of(path, validation).predict, *test)


with_few, with_many = (np.median([last_over_stopped(N, seed) for seed in range(1, 8)]) for N in [30, 300])
claim("With many units and few points it overfits", with_many < 1.1 and with_few > 1.2)

other_samples = [[trial(readings, 80, H, seed) for H in sizes] for seed in range(7, 14)]
for errors in [by_size, other_samples]:
    two_stages, supervised = np.median(errors, axis=0).T
    claim("lowers the test error greatly", np.all(supervised[:2] < 0.75 * two_stages[:2]))
    claim("the two stages alone do as well", np.allclose(two_stages[3:], supervised[3:], rtol=0.1))


def chosen_relative_width(draw, N, H, seed):
    rng = np.random.default_rng(seed)
    training, validation, _ = three_sets(draw, N, rng)
    return two_stage(training, validation, H, rng)[0].widths[0] / np.sqrt(training[0].var(axis=0).sum())


# The ridge strengths begin at 0, so only the widths could be cut short by their grid.
for problem in [(readings, 80, 5), (readings, 80, 12), *(each[:3] for each in problems.values())]:
    typical_width = np.median([chosen_relative_width(*problem, seed) for seed in range(5)])
    claim("For a fair test", 0.07 < typical_width < 3.9)
claim("a test error near the noise of 0.1", rms(models["improved"], *test_readings) < 0.14)

other_ratios = {name: error_ratios(*problem, range(10, 20)) for name, problem in problems.items()}
for each in [ratios, other_ratios]:
    claim(
        "It does so on the terrain and the spirals",
        max(np.median(each["terrain"]), np.median(each["spirals"])) < 0.9,
    )
    claim("On the noisy moons it gains little", np.median(each["noisy moons"]) > 0.93)
    claim("the two-stage classifier is the more accurate", np.any(each["noisy moons"] > 1))

claim(
    "the same number of parameters",
    len(flatten(random_mlp(10, 30, 1, np.random.default_rng(0)))) == core.count_parameters(10, 30, 1),
)
for each in [speeds, {"terrain": compare_speeds(hills, [5, 6, 7]), "wave": compare_speeds(wave, [5, 6, 7])}]:
    by_rbf, by_mlp = (np.median(errors, axis=0) for errors in each["terrain"].values())
    claim("the RBF network learns faster", np.all(by_rbf < by_mlp))
    claim("two to four times as many passes", by_mlp[1] > by_rbf[0] > 0.95 * by_mlp[2])
    by_rbf, by_mlp = (np.median(errors, axis=0) for errors in each["wave"].values())
    claim("less than half the error", np.all(by_mlp < by_rbf) and by_mlp[-1] < by_rbf[-1] / 2)


def solved_mlp_error(seed):
    """The test error of an MLP with random hidden units, after 20 least-squares fits."""
    rng = np.random.default_rng(seed)
    training, validation, test = three_sets(hills, 300, rng)
    models = []
    for scale in np.geomspace(0.3, 10, 20):
        mlp = random_mlp(2, 30, scale, rng)
        mlp["weights"], mlp["bias"] = core.ridge(mlp_activations(mlp, training[0]), training[1], 0.001)
        models.append(partial(mlp_predict, mlp))
    return best_test_error(models, validation, test)


by_rbf, by_mlp = (np.median(errors, axis=0)[0] for errors in speeds["terrain"].values())
claim(
    "Most of this lead comes from least squares",
    by_rbf < np.median([solved_mlp_error(seed) for seed in range(5)]) < (by_rbf + by_mlp) / 2,
)
claim("falls from 0.7 to 0.1", [round(value, 1) for value in wave_errors.values()] == [0.7, 0.1])

for trials in [drift_trials, [drift_trial(seed) for seed in range(10, 17)]]:
    on_old = {name: np.median(runs) for name, runs in drift_errors(trials, -2, 0).items()}
    on_new = {name: np.median(runs) for name, runs in drift_errors(trials, 0, 2).items()}
    accurate = [name for name in on_old if max(on_old[name], on_new[name]) < 0.2]
    claim("Five of the six models usually fail", accurate == ["RBF, weights only"])
    claim(
        "both networks are wrong on the new range",
        min(on_new["RBF, no update"], on_new["MLP, no update"]) > 0.2,
    )
    claim(
        "several times that of the RBF network", on_old["MLP, weights only"] > 3 * on_old["RBF, weights only"]
    )


def worse_range_after_update(shape, width, alpha):
    """The median error on the worse range, for 16 fixed units that are spread over both ranges."""
    places = np.linspace(-2, 2, 16)

    def updated(seed):
        rng = np.random.default_rng(seed)
        old, new = drift_sample(-2, 0, rng), drift_sample(0, 2, rng)
        weights, bias = core.ridge(shape((old[0] - places) / width), old[1], 0.01)
        fitted = {"weights": weights, "bias": bias}
        weights = with_updated_weights(fitted, shape((new[0] - places) / width), new[1], alpha)["weights"]
        return {"model": lambda X: shape((X - places) / width) @ weights + bias}

    trials = [updated(seed) for seed in range(10)]
    return max(np.median(drift_errors(trials, low, low + 2)["model"]) for low in [-2, 0])


def tuned_error(shape):
    grid = np.array(
        [
            [worse_range_after_update(shape, width, alpha) for alpha in 10.0 ** np.arange(-3, 4)]
            for width in np.geomspace(0.05, 1.6, 11)
        ]
    )
    claim("and tune both networks", grid[1:-1, 1:-1].min() == grid.min())
    return grid.min()


claim(
    "the MLP forgets much less, but still more than the RBF network",
    tuned_error(lambda r: np.exp(-(r**2) / 2))
    < tuned_error(np.tanh)
    < np.median(old_errors["MLP, weights only"]) / 2,
)


def retrained_with_fixed_bias(seed):
    new = drift_sample(0, 2, np.random.default_rng(100 + seed))
    trained = drift_trials[seed]["RBF, no update"].args[0]

    def objective(theta):
        E, derivatives = error_and_gradient(theta, trained, *new)
        return E, np.append(derivatives[:-1], 0)  # the bias comes last

    return {"fixed bias": partial(predict, from_logs(lbfgs(objective, to_logs(trained), 100)[-1], trained))}


fixed_bias = drift_errors([retrained_with_fixed_bias(seed) for seed in range(10)], -2, 0)["fixed bias"]
claim(
    "most of that loss disappears", np.median(fixed_bias) < np.median(old_errors["RBF, all parameters"]) / 2
)
