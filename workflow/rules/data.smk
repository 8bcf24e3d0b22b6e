"""The rules that download sources and turn them into responses and tables."""


rule download:
    """Fetch a source into resources/, which no rule may delete, and verify it."""
    localrule: True
    input:
        rerun_if_stale("download"),
    output:
        "results/downloads/{file}.sha256",
    params:
        settings=settings_of("download"),
    log:
        "results/logs/download/{file}.log",
    priority: 3
    threads: 1
    resources:
        mem_mb=500,
    conda:
        this_environment
    shell:
        step("download", "analysis")


rule prepare:
    """Run a dataset's own script on its raw files."""
    input:
        rerun_if_stale("prepare"),
        sources=sources_of_dataset,
        script=lambda wildcards: dataset_entry(wildcards)["prepare"]["script"],
    output:
        "results/prepared/{dataset}.csv",
    params:
        settings=settings_of("prepare"),
    log:
        "results/logs/prepare/{dataset}.log",
    priority: 3
    threads: 1
    resources:
        mem_mb=memory(1000, 20),
    conda:
        this_environment
    shell:
        step("prepare", "analysis")


rule key:
    """Read a dataset, reverse its items and check the key in the data."""
    input:
        rerun_if_stale("key"),
        answers=branch(has_script, "results/prepared/{dataset}.csv", sources_of_dataset),
        named=lambda wildcards: named_files(dataset_entry(wildcards)),
    output:
        "results/keyed/{dataset}.parquet",
    params:
        settings=settings_of("key"),
    log:
        "results/logs/key/{dataset}.log",
    priority: 3
    threads: 1
    resources:
        mem_mb=memory(1000, 20),
    conda:
        this_environment
    shell:
        step("key", "analysis")


rule recode:
    """Turn ratings into the pseudo-items of the dataset's tree."""
    input:
        rerun_if_stale("recode"),
        keyed="results/keyed/{dataset}.parquet",
    output:
        "results/recoded/{dataset}.parquet",
    params:
        settings=settings_of("recode"),
    log:
        "results/logs/recode/{dataset}.log",
    priority: 3
    threads: 1
    resources:
        mem_mb=memory(1000, 100),
    conda:
        this_environment
    shell:
        step("recode", "analysis")


rule tabulate:
    """Read a source that is not a questionnaire as a plain table."""
    input:
        rerun_if_stale("tabulate"),
        source=named_source,
    output:
        "results/plain/{source}.parquet",
    params:
        settings=settings_of("tabulate"),
    log:
        "results/logs/tabulate/{source}.log",
    priority: 3
    threads: 1
    resources:
        mem_mb=memory(1000, 20),
    conda:
        this_environment
    shell:
        step("tabulate", "analysis")
