import re

import numpy as np
from sklearn import metrics
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import OneHotEncoder, PolynomialFeatures

from . import numbers, plotted, printed


def a_prediction_forced_by_codes(text):
    *cities, first, second, asked = re.findall(r"(?:for|\|) (?!City|Code)([A-Z]\w+)", text)
    *codes, first_orders, second_orders = numbers(text)
    code = dict(zip(cities, codes, strict=True))
    line = LinearRegression().fit([[code[first]], [code[second]]], [first_orders, second_orders])
    return line.predict([[code[asked]]])[0]


def prediction_for_an_unseen_category(text):
    intercept, *weights, mass = numbers(text)
    *seen, new = re.findall(r"by (\w+)", text)
    encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False).fit(np.c_[seen])
    return np.append(mass, encoder.transform([[new]])) @ weights + intercept


def r_squared_of_three_days(text):
    found = numbers(text)
    return metrics.r2_score(found[::2], found[1::2])


def gain_from_a_log_feature(text):
    intercept, weight, base, *budgets = numbers(text)
    return np.diff(intercept + weight * np.emath.logn(base, budgets)).item()


def slope_with_an_interaction(text):
    *weights, sun, before, after = numbers(text)
    rows = PolynomialFeatures(interaction_only=True).fit_transform([[before, sun], [after, sun]])
    return np.diff(rows @ weights).item()


def columns_after_a_column_transformer(text):
    columns, numeric, brands, fuels = numbers(text)
    cars = np.ones((100, columns))
    cars[:, -2:] = np.arange(100)[:, None] % [brands, fuels]
    steps = (SimpleImputer(), slice(numeric)), (OneHotEncoder(), [-2, -1])
    return make_column_transformer(*steps).fit_transform(cars).shape[1]


def shape_from_an_encoder(text):
    return printed(text)


def panel_that_needs_a_logarithm(text):
    fits = [abs(np.corrcoef(np.log(x), y)[0, 1]) for x, y in plotted(text)]
    return f"Panel {np.argmax(fits) + 1}"
