"""All the code that patches Snakemake or relies on parts of it that are not documented.

Snakemake may change these parts in any release. pyproject.toml therefore allows only the versions
on which tests/course/snakemake_adapter/ has passed. Run those tests before allowing another.
"""
