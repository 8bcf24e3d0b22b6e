"""Makes `snakemake --logger irtbook` work. Snakemake finds a logger by the name of its package."""

from irtbook.course.snakemake_adapter.console import LogHandler

__all__ = ["LogHandler"]
