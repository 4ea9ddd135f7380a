import argparse
import logging
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import axiomscore
from axiomscore.cli.options import add_data, add_ontology_options, ontology_from
from axiomscore.errors import AxiomScoreError
from axiomscore.files.outputs import Content, check_output
from axiomscore.gateway import parent
from axiomscore.progress import reporting_to, track

if TYPE_CHECKING:
    from axiomscore.gateway.service import Service

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", nargs="?", help="a model file")
    parser.add_argument("--ontology", metavar="FILE", help="an ontology, for exact scores")
    add_ontology_options(parser)
    add_data(parser)
    parser.add_argument("--decisions", metavar="FILE", help="where an editor's rejections go")
    # For the Java client: exit with it and report progress; train MODEL before serving it; take
    # the ontology from an editor, and keep what is slow to work out in this folder.
    parser.add_argument("--child", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--train", action="store_true", help=argparse.SUPPRESS)
    parser.add_argument("--editor", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--public", action="append", default=[], help=argparse.SUPPRESS)


def run(args: argparse.Namespace) -> None:
    if args.child:
        parent.exit_with_parent()
    elif not (args.model or args.ontology):
        raise AxiomScoreError("nothing to serve: give a MODEL, --ontology or both")
    if args.editor and not args.decisions:
        raise AxiomScoreError("an editor needs --decisions")
    if (args.data or args.train or (args.decisions and not args.editor)) and not args.ontology:
        raise AxiomScoreError("--data, --decisions and training need --ontology")
    if args.train and not args.model:
        raise AxiomScoreError("training needs a MODEL to write")
    from axiomscore.gateway.wire import Server

    listener = parent.tell_progress if args.child else None
    with reporting_to(listener) if listener else nullcontext():
        server = Server(_service(args).methods(), listener)
    server.start()
    parent.tell(port=server.get_listening_port(), token=server.token)
    log.info("Listening on 127.0.0.1, for callers with that token. Ctrl-C stops.")
    while server.thread.is_alive():
        server.thread.join(1)  # Windows cannot interrupt a wait without a limit.
    raise AxiomScoreError("the gateway can accept no more connections")


def _service(args: argparse.Namespace) -> "Service":
    from axiomscore.gateway.service import Service

    for path in track([args.ontology], "Reading the ontology") if args.ontology else ():
        evidence = axiomscore.read_evidence(ontology_from(args, path), args.data)
    if args.train:
        check_output(args.model, Content.MODEL)
        options = {"decisions": args.decisions, "public": args.public}
        axiomscore.train(evidence.kb, data=evidence, **options).save(args.model)
    model = axiomscore.load(args.model) if args.model else None
    if args.editor:
        from axiomscore.gateway.editing import EditorService
        from axiomscore.operations.editor import Editor

        return EditorService(Editor(args.editor, args.decisions, model))
    if not args.ontology:
        return Service(model)
    from axiomscore.operations.workspace import Workspace

    workspace = Workspace(evidence, model, args.decisions)
    if args.decisions:  # an editor, whose user will wait for the first list
        workspace.prepare()
    elif workspace.outdated:
        log.warning("%s", workspace.outdated)
    return Service(model, workspace)
