import click

from lexgroup.cli import options
from lexgroup.cli.options import Command, HelpSection


@click.command("explain", cls=Command, section=HelpSection.RELEASE, example="explain missing-sense")
@click.argument("code", required=False)
@options.build_format_option()
def command(code: str | None, output_format: str) -> None:
    """Explain a finding code, or list every code."""
    from lexgroup.cli.views import rules
    from lexgroup.validation.catalog import RULES, get_rule

    if code is None:
        rules.print_rules(RULES.values(), output_format)
    else:
        rules.print_rule(get_rule(code), output_format)
