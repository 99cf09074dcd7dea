"""From data to an app: finds the records, suggests a template, and writes a mapping and a schema."""

from designer.infer.new_app import new_app_files
from designer.infer.sample import Sample, parse_sample, read_sample, sample_from_schema
from designer.infer.suggest import suggest_template

__all__ = ["Sample", "new_app_files", "parse_sample", "read_sample", "sample_from_schema", "suggest_template"]
