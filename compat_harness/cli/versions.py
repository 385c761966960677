import click

from compat_harness.cli import options


@click.command()
@options.json_or_stdout
def command(json: str | None) -> None:
    """List the catalogued trainers and C# releases, and which trainers are installed."""
    from compat_harness.cli import console
    from compat_harness.compatibility import catalog
    from compat_harness.trainers import environments, trainer
    from compat_harness.trainers.recipe import Recipe

    trainers = [
        {
            "version": row.version,
            "protocol": row.protocol,
            "python": row.python,
            "dependencies_as_of": row.dependencies_as_of,
            "partner": catalog.partner_of_trainer(row).tag,
            "installed": environments.entry_for(Recipe(trainer.published(row))).facts() is not None,
        }
        for row in catalog.trainers()
    ]
    packages = [
        {
            "name": row.name,
            "tag": row.tag,
            "version": row.version,
            "protocol": row.protocol,
            "partner": row.trainer,
            "minimum_unity": row.minimum_unity,
        }
        for row in catalog.packages()
    ]
    if json != "-":
        console.say(
            f"Trainers (--python)\n{console.table(trainers)}\n\nC# releases (--csharp)\n{console.table(packages)}"
        )
    console.write_json({"trainers": trainers, "packages": packages}, json)
