"""How the fitted attributes in a file of an older format become today's."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from suffice.auto import Comparison

Attributes = dict[str, Any]


@dataclass(frozen=True)
class Migration:
    """One format version's changes to a class and its subclasses, made in the fields' order."""

    renamed: Mapping[str, str] = field(default_factory=dict)
    #: Each new or changed attribute of a fitted estimator, as a function of those so far.
    derived: Mapping[str, Callable[[Attributes], Any]] = field(default_factory=dict)


#: By the version that made the change, then by class. What a class no longer declares is dropped.
MIGRATIONS: dict[int, dict[str, Migration]] = {
    3: {
        "BaseReduction": Migration(
            {"_reconstruction": "reconstruction_"},
            # Scores were not divided by anything.
            {"score_scale_": lambda old: np.ones(len(old["components_"]))},
        ),
        "ForwardReduction": Migration(derived={"n_principal_": lambda _: None}),
        "PFC": Migration({"_inverse_model": "inverse_model_"}),
        "_KrylovReduction": Migration(
            derived=dict.fromkeys(
                ("x_variance_ratio_", "y_variance_ratio_", "vip_"), lambda _: np.empty(0)
            )
        ),
        "BaseEnvelope": Migration(
            {
                "_centre": "centre_",
                "_at_centre": "at_centre_",
                "_responses": "response_names_",
                "_interval_errors": "interval_errors_",
                "_freedom": "degrees_of_freedom_",
                "_rivals": "local_maxima_",
                "_criterion": "criterion_",
                "_parameters": "n_parameters_",
            }
        ),
        "AutoReduction": Migration(
            derived={
                "comparison_": lambda old: Comparison(**old["_comparison"]),
                "encoder_": lambda old: None,
                "dropped_": lambda old: [],
                "full_loss_": lambda old: np.nan,
            }
        ),
        "ReducedModel": Migration(
            derived={"encoder_": lambda _: None, "link_losses_": lambda _: {}}
        ),
        "ReducedRegressor": Migration({"_output_shape": "output_shape_"}),
    },
}


def migrated(kind: type, attributes: Attributes, version: int) -> Attributes:
    """The attributes of an estimator of this class, which a file of that version holds."""
    # A stream that has too few rows for an estimate has recorded only these.
    fitted = bool(
        {name for name in attributes if name.endswith("_")}
        - {"n_features_in_", "feature_names_in_", "n_samples_seen_"}
    )
    for changes in (changes for since, changes in MIGRATIONS.items() if since > version):
        for base in reversed(kind.__mro__):
            if step := changes.get(base.__name__):
                attributes = {step.renamed.get(k, k): v for k, v in attributes.items()}
                for name, derive in step.derived.items() if fitted else ():
                    attributes[name] = derive(attributes)
    return attributes
