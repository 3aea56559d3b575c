"""What lesson 14 says about its results."""

from sklearn.ensemble import ExtraTreesRegressor
from sklearn.preprocessing import FunctionTransformer

means = {name: values.mean() for name, values in errors.items()}


def mean_error(name, inputs, splitter, groups):
    """Cross-validate one of the lesson's regressors on all the concrete."""
    folds = splitter.split(inputs, t, groups)
    return cross_validate(MODELS["regression"][name], inputs, t, folds, "regression")[0].mean()


claim("1,030 such tests", len(X) == 1030)
claim("the amounts of seven ingredients", len(X.columns.drop("age_days")) == 7)
claim("All the rows of the concrete are used", len(rows) == len(read_table(FILE)))
claim("A few ages are much larger than the rest", X["age_days"].max() > 10 * X["age_days"].median())
claim(
    "many mixes contain no slag, fly ash or superplasticizer",
    (X[["slag", "fly_ash", "superplasticizer"]] == 0).mean().min() > 1 / 3,
)
claim("Most rows share their mix with other rows", groups.duplicated(keep=False).mean() > 0.5)
claim(
    "which is never split",
    not set(groups.iloc[train]) & set(groups.iloc[test])
    and not any(set(groups.iloc[train[fitting]]) & set(groups.iloc[train[held]]) for fitting, held in folds),
)

claim("the linear model is far behind", means["linear"] > 1.4 * means["RBF network"])
extra_trees = cross_validate(ExtraTreesRegressor(50, random_state=0), X_train, t_train, folds, TASK)[0]
claim("is as good as the network", abs(extra_trees.mean() - means["RBF network"]) < 0.3)
other_folds = GroupKFold(3, shuffle=True, random_state=1)
other_means = {name: mean_error(name, X, other_folds, groups) for name in errors}
for scores in [means, other_means]:
    claim("the network has the smallest error", min(scores, key=scores.get) == "RBF network")
    lead_over_forest = scores["random forest"] - scores["RBF network"]
    claim("but by much less", lead_over_forest < (scores["linear"] - scores["RBF network"]) / 3)

ungrouped_train = next(splitter.split(X, t, np.arange(len(X))))[0]
ungrouped_folds = fold_maker.split(ungrouped_train, groups=ungrouped_train)
ungrouped = cross_validate(rbf, X.iloc[ungrouped_train], t.iloc[ungrouped_train], ungrouped_folds, TASK)[0]
claim("error falls, although the model is no better", ungrouped.mean() < means["RBF network"] - 0.3)

residuals = held_out - t_train
spreads = residuals.groupby(pd.qcut(held_out, 3, labels=False)).std()
claim(
    "the residuals lie around zero, and are smallest for weak concrete",
    abs(residuals.mean()) < 1 and spreads.idxmin() == 0,
)
claim("A band that widens to the right, as ours does", spreads.is_monotonic_increasing)
claim("The test error is close to the errors of the folds", abs(test_error - means["RBF network"]) < 1)
claim("The file contains training rows", len(final[-1][-1].centers_) > len(X) / 2)
claim(
    "give it rows as pandas reads them",
    np.allclose(loaded.predict(pd.read_csv(FILE, sep=";", decimal=",", skiprows=2).head(5)), new_predictions),
)

by_age = {age: network.predict(X_train.head(15).assign(age_days=age)).mean() for age in [3, 28, 365]}
early_gain, late_gain = np.diff(list(by_age.values())) / np.diff(list(by_age))  # MPa a day
claim("The network has learned this", early_gain > 5 * abs(late_gain))
linear_residuals = predictions["linear"] - t_train
claim(
    "too much strength both for very young and for very old concrete",
    linear_residuals[X_train["age_days"] <= 3].mean() > 5
    and linear_residuals[X_train["age_days"] > 300].mean() > 5,
)
logarithm = skrub.ApplyToCols(FunctionTransformer(np.log), skrub.selectors.glob("age_days"))
logarithmic = pickle.loads(pickle.dumps(logarithm.fit(X_train))).transform(X_train)
logarithmic_linear = cross_validate(MODELS[TASK]["linear"], logarithmic, t_train, folds, TASK)[0].mean()
claim(
    "to about 7 MPa, although the network is still better",
    round(logarithmic_linear) == 7 and means["RBF network"] < logarithmic_linear,
)
claim("the first step in `prepared`", clone(logarithm).fit_transform(bird_X).equals(bird_X))

coded_lengths = with_code["flipper_length_mm"]
claim("replaced six flipper lengths", np.sum(penguins["flipper_length_mm"] == "9999") == 6)
claim("about 90 times too large", 85 < coded_lengths.std() / bird_X["flipper_length_mm"].std() < 95)
claim("about equally good", abs(bird_errors["linear"].mean() - bird_errors["RBF network"].mean()) < 0.03)
claim(
    "about nine birds in ten right",
    all(0.06 < bird_errors[name].mean() < 0.13 for name in ["linear", "RBF network"]),
)
claim(
    "wrong for more than half of the birds. The two sexes are almost equally common",
    bird_errors["constant"].mean() > 0.5 and abs(np.mean(sex == "male") - 0.5) < 0.01,
)
mistaken = sex[bird_predictions["RBF network"] != sex]
claim("both kinds of mistake about equally often", 1 / 3 < np.mean(mistaken == "male") < 2 / 3)

for model in mass_models.values():
    claim(
        "both models predict too little for most birds",
        np.mean(model.predict(flipper[~seen]) < mass[~seen]) > 0.7,
    )
is_gentoo = (measured["species"] == "Gentoo").to_numpy()
claim("nearly all Gentoo penguins", is_gentoo[~seen].mean() > 0.95)
claim("which are heavier", measured.groupby(is_gentoo)["body_mass_g"].mean().idxmax())
claim("continues their straight trend", mass_models["RBF network"].terms_.is_trend.any())
claim("fitted mostly to two light species", is_gentoo[seen].mean() < 0.2)
shorter = flipper[:, 0] <= np.median(flipper[is_gentoo])
gentoo_line = LinearRegression().fit(flipper[is_gentoo & shorter], mass[is_gentoo & shorter])
gentoo_residuals = gentoo_line.predict(flipper[is_gentoo & ~shorter]) - mass[is_gentoo & ~shorter]
for model in mass_models.values():
    claim("it rises too slowly", 0 < np.diff(model.predict([[220], [221]]))[0] < gentoo_line.coef_[0])
claim("Both were fitted mostly to two light species", abs(gentoo_residuals.mean()) < 150)

sunspot_means = {name: values.mean() for name, values in (year_errors | lag_errors).items()}
on_the_year = sunspot_means["RBF on the year"]
claim("more than twice the shuffled one", on_the_year > 2 * sunspot_means["RBF on the year, shuffled"])
claim("little or no better than a constant", on_the_year > 0.85 * sunspot_means["constant"])
claim("Lags more than halve the error", all(sunspot_means[name] < on_the_year / 2 for name in lag_errors))
gap = abs(sunspot_means["linear on lags"] - sunspot_means["RBF on lags"])
claim("much smaller than the spread of the folds", gap < np.ptp(lag_errors["RBF on lags"]) / 3)

claim("listed species by species", bird_X["species"].ne(bird_X["species"].shift()).sum() == 3)
claim(
    "Both values lie within their columns' ranges",
    bird_X["flipper_length_mm"].max() > 230 and bird_X["bill_depth_mm"].max() > 21,
)
claim("all have shallow bills", bird_X.loc[bird_X["flipper_length_mm"] > 215, "bill_depth_mm"].max() < 18)
