"""Run by DeepEval's own Python. Prints its verdicts on an export: for the tools, then with their arguments."""

import json
import sys

from deepeval.dataset import EvaluationDataset
from deepeval.metrics import ToolCorrectnessMetric
from deepeval.models import DeepEvalBaseLLM
from deepeval.test_case import ToolCallParams


class NoModel(DeepEvalBaseLLM):
    """The metric wants a model, though it asks none."""

    load_model = generate = a_generate = get_model_name = lambda self, *_, **__: "none"


dataset = EvaluationDataset()
dataset.add_test_cases_from_json_file(
    sys.argv[1],
    "input",
    "actual_output",
    tools_called_key_name="tools_called",
    expected_tools_key_name="expected_tools",
)
metrics = [
    ToolCorrectnessMetric(
        model=NoModel(), should_exact_match=True, async_mode=False, evaluation_params=params
    )
    for params in ([], [ToolCallParams.INPUT_PARAMETERS])
]
print(
    json.dumps([[one.measure(case, _show_indicator=False) for case in dataset.test_cases] for one in metrics])
)
