# Where a matrix is ill-conditioned, these hold only bounds with a wide margin: rounding decides the rest.
from decimal import Decimal, localcontext


def laplacian_by_differences(function, points, step=1e-3):
    shifts = step * np.array([[1, 0], [-1, 0], [0, 1], [0, -1]])
    return sum(function(points + shift) - function(points) for shift in shifts) / step**2


def solve_in_decimals(matrix, right_side):
    table = np.column_stack([matrix, right_side])
    for row in range(len(table)):
        table[row] /= table[row, row]
        others = np.arange(len(table)) != row
        table[others] -= np.outer(table[others, row], table[row])
    return table[:, -1]


claim(
    "satisfies the equation with $q = 120$",
    np.allclose(-laplacian_by_differences(exact, test_points), 120, atol=0.05),
)
around_pipe = exact(circle(hole_center, hole_radius, 0.01))
claim("gives 20 °C on the rim", np.allclose(exact(circle(0, 1, 0.01)), 20))
claim("between 89 and 100 °C", round(around_pipe.min()) == 89 and round(around_pipe.max()) == 100)

by_formula = gaussian_laplacians(inside, [[0, 0]], 0.25)
by_differences = laplacian_by_differences(lambda points: core.activations(points, [[0, 0]], 0.25), inside)
in_middle = np.linalg.norm(inside, axis=1) < 0.25 * np.sqrt(2)
claim("Add the two coordinates", np.allclose(by_formula, by_differences, atol=1e-3))
claim("heat its middle and cool a ring around it", np.array_equal(by_formula.ravel() < 0, in_middle))
claim("range over 80 degrees", round(np.ptp(exact(edge))) == 80)
claim("about a quarter of a degree", 0.2 < plate_error(network) < 0.3)

for each, (networks, errors, kappas) in sweeps.items():
    sweep_inside, sweep_edge = plate_points(each)
    residuals = laplacian_by_differences(networks[0], sweep_inside, 1e-4) + heating
    claim("They satisfy every equation at the points", np.abs(residuals).max() < 0.1)
    claim("between 1.5 and 2.25 spacings", 1.5 <= relative_widths[errors[kappas < 1e14].argmin()] <= 2.25)
    claim("wrong by tens of degrees", 20 < errors[0] < 100)
networks, errors, kappas = sweeps[0.2]
claim("at 3 spacings is about four times the smallest", round(errors[-1] / errors.min()) == 4)
claim("still below $10^{13}$", kappas[-1] < 1e13)
claim("With the spacing 0.1, $\\kappa$ reaches $10^{16}$", sweeps[0.1][2][-1] > 1e15)

as_decimals = np.vectorize(Decimal, otypes=[object])
few_inside, few_edge = plate_points(0.2)
few_centers = np.vstack([few_inside, few_edge])
with localcontext(prec=40):
    variance = Decimal("0.36")
    scaled = ((as_decimals(few_centers)[:, None] - as_decimals(few_centers)) ** 2).sum(axis=2) / variance
    precise_matrix = np.exp(-scaled / 2)
    precise_matrix[: len(few_inside)] *= (2 - scaled[: len(few_inside)]) / variance
    right_side = as_decimals(np.append(np.full(len(few_inside), heating), exact(few_edge)))
    precise_weights = solve_in_decimals(precise_matrix, right_side)
precise = core.activations(test_points, few_centers, 0.6) @ precise_weights.astype(float)
precise_misses = np.abs(precise - exact(test_points))
claim("more digits would not cure it", np.isclose(precise_misses.max(), errors[-1], rtol=0.01))
claim("swing widely near an edge", KDTree(few_edge).query(test_points[precise_misses.argmax()])[0] < 0.2)
gentle = [kansa(few_inside, few_edge, exact(few_edge, (-3, 0)), heating, sigma) for sigma in [0.4, 0.5, 0.6]]
gentle_errors = [np.abs(each(test_points) - exact(test_points, (-3, 0))).max() for each in gentle]
claim("If the function bends sharply somewhere", np.all(np.diff(gentle_errors) < 0))

claim(
    "The weights are −4 for the point itself",
    np.allclose(stencil_weights(six_points, 2), [-4, 1, 1, 1, 1, 0]),
)
claim("has 15 terms", core.monomials(six_points, 4).shape[1] == 15)
claim(
    "the interpolant is that polynomial exactly",
    np.isclose(spot_weights @ stencil[:, 0] ** 4, 12 * spot[0] ** 2),
)
claim("within 3% of the true one", abs(by_stencil / heating + 1) < 0.03)
claim("the nearest neighbors have positive ones", spot_weights[0] < 0 < spot_weights[1:5].min())
claim("It is zero. The tail contains a constant", abs(spot_weights.sum()) < 1e-7)

at_an_end = {
    (name, each): choice
    for (name, each), choice in best.items()
    if name != "elements" and choice not in settings[name][1:-1]
}
claim("We then test the best settings", at_an_end == {("Kansa", 0.05): 2.5})  # for the reason below
too_wide = collocation_matrix(*even_points(0.05, seed=0), 3 * 0.05)
claim("leave the finest result to rounding errors", np.linalg.cond(too_wide) > 1e18)
other_sets = {each: [even_points(each, seed) for seed in range(20, 25)] for each in spacings}
other_runs = {
    name: [
        [error_at_points(name, best[name, each], each, *new) for new in other_sets[each]] for each in spacings
    ]
    for name in settings
}
for results in [runs, other_runs]:
    by_kansa, by_stencils, by_elements = (np.median(each, axis=1) for each in results.values())
    gains = [each[0] / each[-1] for each in (by_kansa, by_stencils, by_elements)]
    claim("Kansa's method gains the most", gains[0] > 2 * max(gains[1:]))
    claim("Finite elements beat RBF-FD on few points", np.all(by_elements[:2] < by_stencils[:2]))
    claim("RBF-FD catches up on many", by_stencils[2] < 1.1 * by_elements[2])
    claim("still below the order 2", np.all(observed_orders(by_elements, spacings) < 2))
    claim("The order of RBF-FD rises", np.diff(observed_orders(by_stencils, spacings)) > 0.5)
shaken = [error_at_points("elements", None, 0.05, *plate_points(0.05, seed)) for seed in range(1, 6)]
claim("less accurate on badly shaped triangles", np.median(shaken) > 1.3 * np.median(runs["elements"][-1]))
claim("about 1,200 entries", round(sum(map(len, plate_points(0.05))), -2) == 1200)
finest = collocation_matrix(*other_sets[0.05][0], best["Kansa", 0.05] * 0.05)
claim("near $10^{16}$ or beyond", np.linalg.cond(finest) > 1e15)
claim("20 in RBF-FD", best["RBF-FD", 0.05] == 20)


def errors_with_far_source(inside, edge):
    problem = inside, edge, exact(edge, (-3, 0)), heating
    found = rbf_fd(*problem, size=20), finite_elements(*problem)
    return np.abs(found - exact(inside, (-3, 0))).max(axis=1)


worst = even_inside[stencil_errors["in the pipe"].argmax()]
claim("largest around the pipe", np.linalg.norm(worst - hole_center) < hole_radius + 0.2)
coarse_far, fine_far = (
    np.median([errors_with_far_source(*new) for new in other_sets[each]], 0) for each in [0.2, 0.1]
)
claim("RBF-FD is far more accurate than the elements", 30 * fine_far[0] < fine_far[1])
claim("small beside the distance to the singularity", np.log2(coarse_far[0] / fine_far[0]) > 3)


def largest_change(word, **stencils):
    frame, letters = word_outlines(word)

    def solve(spacing):
        outlines = [along_outline(corners, spacing) for corners in [frame, *letters]]
        edge = np.vstack(outlines)
        known = np.where(np.arange(len(edge)) < len(outlines[0]), 20.0, 100.0)
        inside = scatter_inside(lambda points: within_odd_number([frame, *letters], points), edge, spacing, 0)
        return np.vstack([inside, edge]), np.append(rbf_fd(inside, edge, known, 0, **stencils), known)

    points, temperatures = solve(0.05)
    return np.abs(RBFInterpolator(*solve(0.025), neighbors=12)(points) - temperatures).max()


claim("thousands of points", len(word_points) > 2000)
claim(
    "all must lie between 20 and 100 °C", word_temperatures.min() > 19.99 and word_temperatures.max() < 100.01
)
claim("disagree by up to 4 °C", round(changes.max()) == 4)
claim(
    "near the corners of the letters",
    KDTree(np.vstack(letters)).query(coarse_points[changes.argmax()])[0] < 0.1,
)
claim("A high degree then helps little", largest_change(word, degree=4, size=30) > 0.5 * changes.max())
claim("which has no corners", largest_change("O", degree=2, size=12) < 0.2 * changes.max())
enclosed = sum(Path(corners).contains_points(word_points) for corners in letters) == 2
claim("at 100 °C throughout", enclosed.any() and np.allclose(word_temperatures[enclosed], 100, atol=0.01))


def runge_error(x, width):
    with localcontext(prec=100):
        x, points = as_decimals(x), as_decimals(line)
        Z, Z_points = (np.exp(-(((each[:, None] - x) / Decimal(width)) ** 2) / 2) for each in (x, points))
        return float(np.abs(Z_points @ solve_in_decimals(Z, hill(x, 25)) - hill(points, 25)).max())


claim("the error falls quickly", np.all(np.diff(hill_errors(1)) < 0) and hill_errors(1)[-1] < 1e-4)
claim("it *grows* from 7 points on", np.all(np.diff(hill_errors(25)[1:]) > 0))
claim("stays below $10^{13}$", np.linalg.cond(core.activations(knots, knots, 0.5)) < 1e13)
clustered = [runge_error(np.cos(np.linspace(0, np.pi, count)), 0.5) for count in [7, 21, 41]]
claim("closer together near the ends", np.all(np.diff(clustered) < 0) and clustered[-1] < 0.01)
few, more, many = (runge_error(np.linspace(-1, 1, count), 0.15) for count in [7, 25, 61])
claim("A smaller fixed width only delays it", more < 0.1 * few and many > 1)
