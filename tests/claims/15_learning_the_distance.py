"""What the prose of lesson 15 says, held against the lesson's own variables."""

from itertools import pairwise

from sklearn.gaussian_process.kernels import Matern
from sklearn.model_selection import cross_val_score

from rbf_course.estimators.learned import GROUP_ROWS, MOST_GROUPS, MOST_ROUNDS

claim("which is nearly ten million", 9.5e6 < 5 ** X.shape[1] < 1e7)
claim("the Matérn kernel of order ½", np.allclose(Matern(nu=0.5)(V_start), kernel(V_start, V_start)))


def overshoot(heights, basis, width=0.7):
    """How much farther from the mean height the curve goes than the points on both sides do."""
    curve = np.abs(curve_through(pair_km, heights, basis, width) - heights.mean())
    at_points = np.searchsorted(fine_km, np.sort(pair_km))
    return max(curve[i : j + 1].max() - max(curve[i], curve[j]) for i, j in pairwise(at_points))


for width in (0.2, 0.4, 0.7, 1.0):
    claim("it goes far beyond the measured heights", overshoot(pair_heights, "gaussian", width) > 50)
    claim("The exponential curve does not", overshoot(pair_heights, "exponential", width) < 1e-6)
agreeing = np.append(walk_heights, np.interp(pair_km[-1], walk_km, walk_heights))
for width in (0.2, 0.4, 0.7, 1.0):
    left_over = overshoot(agreeing, "gaussian", width) / overshoot(pair_heights, "gaussian", width)
    claim("The right panel shows the cause", left_over < 0.2)
claim(
    "climb 30 m within 20 m",
    np.allclose([pair_heights[-1], pair_km[-1]], [walk_heights[4] + 30, walk_km[4] + 0.02]),
)
# The same tails without the corner: this kernel is (1 + r) exp(−r).
rounded = Matern(0.7 * np.sqrt(3), nu=1.5)
two_km = pair_km[[4, -1], None]
swing = rounded(fine_km[:, None], two_km) @ np.linalg.solve(rounded(two_km), [-15, 15])
claim("has a corner at its center", swing.max() > 100)
pair_Z = core.activations(pair_km, pair_km, 0.7)
calm_weights = np.linalg.solve(pair_Z + 0.01 * np.eye(len(pair_Z)), pair_heights - pair_heights.mean())
calm_curve = core.activations(fine_km, pair_km, 0.7) @ calm_weights + pair_heights.mean()
claim("also reduces the Gaussian's overshoot", calm_curve.max() < pair_heights.max() + 20)
sine_misses = {
    basis: np.abs(curve_through(walk_km, np.sin(walk_km), basis) - np.sin(fine_km)).mean()
    for basis in ("gaussian", "exponential")
}
claim("more accurate when the target is very smooth", sine_misses["gaussian"] < sine_misses["exponential"])

by_position, by_noise = sweeps.values()
claim("East and north have a best width", 0 < by_position[:, 0].argmax() < len(factors) - 1)
claim("for the noise columns wider is better", np.all(np.diff(by_noise[:, 0]) > -1e-6))
for results in sweeps.values():
    claim("the test score agrees", results[results[:, 0].argmax(), 1] > results[:, 1].max() - 0.01)


def by_hand(noise_width, north_width=2):
    return np.array(judge(np.array([2, north_width] + 8 * [noise_width])))


claim("passes 0.95 at a width of 50", by_hand(20)[1] < 0.95 < by_hand(50)[1])
one_noise = np.array([2, 2, 20] + 7 * [1e6])
claim("all eight noise columns add up", judge(one_noise)[1] > 0.95)
claim("The evidence falls with the score", np.all(by_hand(50, 50) < by_hand(50) - [100, 0.2]))

claim("finds east first", width_path[2, 0] < width_path[2, 1] / 2)
claim("all the widths grow", np.all(width_path[-1] > 3 * width_path[8]))
claim("hardly changes the score", judge(*steps[-1])[1] - judge(*steps[8])[1] < 0.02)
claim("more than 100 times as wide", learned_widths[2:].min() > 100 * learned_widths[:2].max())
claim("would shrink toward 0", np.isclose(learned_alpha, 0.05 * np.exp(-6), rtol=0.05))


def plain_network(X, t, X_new):
    model = RBFRegressor(**plain.get_params())
    return model.fit(X, t).predict(X_new)


claim("fell to 0.45", abs(np.median([survey_score(plain_network, seed) for seed in range(5)]) - 0.45) < 0.01)
claim("a random forest kept 0.80", round(np.median(terrain_scores["random forest"]), 2) == 0.80)
other_surveys = {name: [survey_score(each, seed) for seed in (7, 8)] for name, each in terrain_models.items()}
for by_model in (terrain_scores, other_surveys):
    unlearned, trees, learned = np.array(list(by_model.values()))
    claim("beats the forest on all five surveys", np.all(learned > trees + 0.1))
    claim("The exponential alone does not help", np.all(unlearned < 0.5))

from_few_rows = relevances(X[:60], t[:60])
claim("a noise column can seem useful by chance", from_few_rows[2:].max() > 0.05)
claim("a useful column can be missed", from_few_rows[1] < 0.1)
found = X.std(axis=0) / learned_widths
claim("about equally relevant", 0.8 < found[0] / found[1] < 1.25 and found[2:].max() < 0.01 * found[0])

even, uneven = copy_relevances["exact copy"]
claim("so the start decides", np.isclose(even[1], even[2], atol=0.01) and uneven[1] > 1.5 * uneven[2])
claim("only the sum of the two squared relevances", abs(np.hypot(*even[1:]) - np.hypot(*uneven[1:])) < 0.03)
on_the_arc = [copy_evidence(copies["exact copy"], *pair) for pair in [(1, 0), (0.6, 0.8), (0, 1)]]
claim("a whole arc of answers is equally good", np.ptp(on_the_arc) < 1e-3)
claim("East then looks less important than north", max(even[1], uneven[1]) < 0.85)
claim("almost no relevance from either start", all(each[2] < 0.15 for each in copy_relevances["rough copy"]))
claim("about as relevant as north", relevances(np.column_stack([north, rough_east]), copy_t).min() > 0.7)

claim("ARD fails here", wave_error(ard_network(X_wave, t_wave, X_wave_test)) > 0.5)
# Turn the inputs so that the sum is a column, and ARD succeeds.
turn = np.linalg.qr(np.column_stack([np.ones(10), np.eye(10)[:, 1:]])).Q
claim("every *column* is needed", wave_error(ard_network(X_wave @ turn, t_wave, X_wave_test @ turn)) < 0.13)
along_sum, across_sum = (arrows @ [[1, 1], [1, -1]]).T
claim("lie along the direction that matters", np.mean(along_sum**2) > 5 * np.mean(across_sum**2))
claim("they point both ways", 0.25 < np.mean(along_sum > 0) < 0.75)
elongations = [np.linalg.norm([1, 1] @ B) / np.linalg.norm([1, -1] @ B) for B in small_matrices]
claim("grows longer along the crests with each round", np.all(np.diff(elongations) > 0.5))
wave_weights = fit_weights(V_wave, t_wave - t_wave.mean(), 0.05)
nudges = 1e-5 * np.eye(10)
slopes = (kernel(V_wave[0] + nudges, V_wave) - kernel(V_wave[0] - nudges, V_wave)) @ wave_weights / 2e-5
claim("By the chain rule", np.allclose(slopes, gradients_at_rows(V_wave, wave_weights)[0], atol=1e-3))
claim("far larger than the others", eigenvalues[-1] > 10 * eigenvalues[-2])
claim("the network has found the sum itself", steepest.sum() / np.sqrt(10) > 0.98)
claim("The matrix that does this", np.allclose(fourth_root(Gamma), core.matrix_power(Gamma, 1 / 4)))
round_errors = [wave_error(predict(X_wave @ B, t_wave, 0.05, X_wave_test @ B)) for B in matrices]
round_evidence = [log_evidence(X_wave @ B, t_wave - t_wave.mean(), 0.05) for B in matrices]
claim("the error after four rounds is 0.11", round(round_errors[4], 2) == 0.11)
claim(
    "The evidence rises as the test error falls",
    np.all(np.diff(round_evidence) > 0) and np.all(np.diff(round_errors) < 0),
)


def error_with_square_roots(X, t):
    B = np.diag(1 / starting_widths(X))
    for _ in range(4):
        V = X @ B
        stretch = core.matrix_power(outer_product(V, t, 0.05), 1 / 2)
        B = B @ stretch * np.sqrt(V.var(axis=0).sum() / (V @ stretch).var(axis=0).sum())
    return wave_error(predict(X @ B, t, 0.05, X_wave_test @ B))


for seed in (0, 5, 6):
    X_other, t_other = wave(300, seed)
    other_matrix = learn_matrices(X_other, t_other, rounds=4)[-1]
    other_error = wave_error(predict(X_other @ other_matrix, t_other, 0.05, X_wave_test @ other_matrix))
    claim("close to the level of the noise", other_error < 0.13)
    claim(
        "ends at about the same error", abs(error_with_square_roots(X_other, t_other) - other_error) < 0.015
    )
    shuffled = np.random.default_rng(seed).permutation(t_other - t_other.mean())
    gains = np.diff([log_evidence(X_other @ B, shuffled, 0.05) for B in learn_matrices(X_other, shuffled, 4)])
    claim("each round gains a few points", np.all((gains > 1) & (gains < 10)))

# The lesson's formula, given the estimator's distance, terms, λ and bias, repeats its predictions.
model = RBFRegressor(basis="exponential", random_state=0).fit(X, t)
V_model, V_model_test = (model.scaler_.apply(rows) / model.widths_[0] for rows in (X, X_test))
F, F_test = model.terms_(X), model.terms_(X_test)
C_model = kernel(V_model, V_model) + F @ F.T + model.alpha_ * np.eye(len(X))
ours = (kernel(V_model_test, V_model) + F_test @ F.T) @ np.linalg.solve(C_model, t - model.intercept_)
claim("put this lesson together", np.allclose(ours + model.intercept_, model.predict(X_test), atol=1))
claim("for up to four rounds", MOST_ROUNDS == 4)
claim("from at most 900 rows", MOST_GROUPS * GROUP_ROWS == 900)

claim("4,335 hours", conditions.shape == (4335, 9) and set(bikes["day"]) == set(range(1, 366, 2)))
other_folds = list(GroupKFold(3, shuffle=True, random_state=1).split(bikes, groups=bikes["day"]))


def bike_score(model, folds=folds, inputs=conditions):
    return cross_val_score(model, inputs, rentals, cv=folds).mean()


means = {name: np.mean(scores) for name, scores in bike_scores.items()}
other_means = {name: bike_score(each, other_folds) for name, each in bike_models.items()}
for by_model in (means, other_means):
    linear, trees, boosting, fixed, learned = by_model.values()
    claim("from about 0.7 to about 0.9", np.allclose([fixed, learned], [0.7, 0.9], atol=0.05))
    claim("from the level of linear regression", abs(fixed - linear) < 0.06)
    claim("to that of the trees", learned > trees - 0.01)
    claim("Boosting is still a little better", 0 < boosting - learned < 0.04)

first_rows = folds[0][0]
pair = [bike_models[f"{kind} distance"] for kind in ("fixed", "learned")]
pair = [each.fit(conditions.iloc[first_rows], rentals[first_rows]) for each in pair]
claim("the same network on a fixed distance", len({(each.basis_, len(each.centers_)) for each in pair}) == 1)
claim("Both have 1,000 centers", len(pair[1].centers_) == 1000)
claim("no longer needs a center on every row", len(pair[1].centers_) < len(first_rows) / 2)
rush = by_hour.loc[1].loc[[8, 17]]
claim("it follows both", np.abs(by_hour["learned distance"] - by_hour["rentals"]).max() < 40)
claim("blurs the two kinds of day", np.all(rush["fixed distance"] < rush["rentals"] - 60))
claim(
    "blurs the two kinds of day", by_hour.loc[(0, 8), "fixed distance"] > by_hour.loc[(0, 8), "rentals"] + 30
)
temperature_leads = set()
for seed in range(3):
    sample = bikes.sample(400, random_state=seed)
    ranked = pd.Series(relevances(sample[conditions.columns].to_numpy(), sample["rentals"].to_numpy()))
    claim("far narrower along the hour", ranked[1] == 1 and ranked.drop(1).max() < 0.4)
    temperature_leads.add(ranked[5] > ranked[6])
claim("the two can change places", temperature_leads == {True, False})
without_copy = conditions.columns.drop("feels_like")
alone = pd.Series(relevances(some[without_copy].to_numpy(), some["rentals"].to_numpy()), without_copy)
beside_copy = pd.Series(bike_relevances, conditions.columns)
claim("The temperature gets little relevance", beside_copy["temperature"] < alone["temperature"] / 2)
claim("is nearly a copy of it", bikes["temperature"].corr(bikes["feels_like"]) > 0.98)
# Stretching the hour alone, by hand, closes most of the gap.
standardized = (conditions - conditions.mean()) / conditions.std()
unscaled = RBFRegressor(metric="euclidean", standardize=False, n_centers=1000, random_state=0)
as_it_is = bike_score(unscaled, inputs=standardized)
stretched = bike_score(unscaled, inputs=standardized.assign(hour=10 * standardized["hour"]))
claim("One common width cannot give that", as_it_is < 0.75 and stretched > 0.85)

# Each rival may even choose its setting by the held-out scores.
forests = [RandomForestRegressor(50, max_features=count, random_state=0) for count in (3, 5, 7)]
boosters = [
    HistGradientBoostingRegressor(max_leaf_nodes=leaves, max_iter=300, learning_rate=0.05, random_state=0)
    for leaves in (4, 16, 64)
]
for name, rivals in {"random forest": forests, "gradient boosting": boosters}.items():
    claim("tuning them adds at most about 0.01", max(map(bike_score, rivals)) < means[name] + 0.015)

concrete = pd.read_csv("data/concrete_export.csv", sep=";", decimal=",", skiprows=2)
by_mix = list(GroupKFold(3, shuffle=True, random_state=0).split(concrete, groups=concrete["mix"]))
on_concrete = [
    cross_val_score(each, concrete.iloc[:, 2:-1], concrete.iloc[:, -1], cv=by_mix).mean()
    for each in (RBFRegressor(metric="euclidean", random_state=0), RBFRegressor(random_state=0))
]
claim("learning the distance adds only about 0.02", 0.01 < on_concrete[1] - on_concrete[0] < 0.03)

claim("The units alone fall back toward the mean", sales[:60].mean() < units_alone[-1] < units_alone[59] - 20)
claim("the line continues the trend", with_line[-1] > with_line[59] + 20)
with_terms = core.kernel_evidence(V_months[:60], sales[:60] - sales[:60].mean(), 0.05, terms=line[:60])
claim("the evidence can choose that number", with_terms.by_size.shape == (1,) and with_terms.by_size[0] > 0)

small = X[:100, :3]
in_meters = ard_steps(small * [1000, 1, 1], t[:100], starting_widths(small * [1000, 1, 1]))[3][0]
in_kilometers = ard_steps(small, t[:100], starting_widths(small))[3][0]
claim("becomes 1,000 times as large", np.allclose(in_meters / in_kilometers, [1000, 1, 1], rtol=1e-3))
claim(
    "passes through its training targets with any widths",
    r2_score(t, predict(V_start, t, 1e-4, V_start)) > 0.999,
)
claim("Its eigenvalues are 25", np.allclose(np.linalg.eigvalsh(np.outer([3, 4], [3, 4])), [0, 25]))
claim(
    "negative for east, and positive for all the noise columns",
    by_log_width[0] < 0 and np.all(by_log_width[2:] > 0),
)
claim("for north is positive too", by_log_width[1] > 0)
east_found = starting_widths(X) / ([10] + 9 * [1])
claim("until east is found", evidence_derivatives(X / east_found, centered, 0.05)[0][1] < 0)
