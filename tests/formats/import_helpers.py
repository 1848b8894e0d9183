"""Builders of small import files, and accessors for the result."""


def write_inventory_file(directory, entry, partition, version="3.0", rolesets=(), ids=()):
    """Write an inventory of `partition`, such as "1 2 | 3", with optional `rolesets`."""
    blocks = partition.split("|")
    senses = [
        f'<sense group="1" n="{ids[n] if ids else n + 1}" name="use {"+".join(block.split())}">'
        f'<examples/><mappings><wn version="{version}">{",".join(block.split())}</wn>'
        f"<omega/><pb>{rolesets[n] if rolesets else ''}</pb></mappings><SENSE_META/></sense>\n"
        for n, block in enumerate(blocks)
    ]
    path = directory / f"{entry}.xml"
    path.write_text(
        f'<inventory lemma="{entry}">\n{"".join(senses)}<WORD_META authors="x"/></inventory>'
    )
    return path


def read_final(project, entry):
    return project.workspace.get_entry_files(entry).final.value


def read_links(project, entry):
    mapping = project.workspace.get_entry_files(entry).link_file
    return mapping.value.links if mapping else ()
