import grimp
import networkx


def test_no_files_import_each_other_in_a_circle():
    """Imports inside functions, and those for types alone, count too."""
    found = grimp.build_graph("app", cache_dir=None)
    graph = networkx.DiGraph(
        (module, other)
        for module in found.modules
        for other in found.find_modules_directly_imported_by(module)
    )
    assert [sorted(s) for s in networkx.strongly_connected_components(graph) if len(s) > 1] == []
