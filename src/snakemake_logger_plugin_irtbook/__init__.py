"""Makes `snakemake --logger irtbook` work. Snakemake finds a logger by the name of its package."""

from snakemake_logger_plugin_irtbook.console import LogHandler

__all__ = ["LogHandler"]
