"""The code that patches Snakemake or relies on parts of it that are not documented.

Only the console in `snakemake_logger_plugin_irtbook` does so too.

Snakemake may change these parts in any release. pyproject.toml therefore allows only the versions
on which tests/course/snakemake_adapter/ has passed. Run those tests before allowing another.
"""
