#include "molecule/chemistry/open_babel.h"

#include <openbabel/atom.h>
#include <openbabel/bond.h>
#include <openbabel/elements.h>
#include <openbabel/forcefield.h>
#include <openbabel/kekulize.h>
#include <openbabel/mol.h>
#include <openbabel/obconversion.h>
#include <openbabel/obiter.h>
#include <openbabel/parsmart.h>
#include <openbabel/ring.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <new>
#include <sstream>

using namespace OpenBabel;

namespace
{

std::mutex turn;

/* Runs the work alone, with Open Babel's messages held back, and turns exceptions into statuses. */
template <typename Work> km_status guarded(km_error *err, Work work)
{
    const std::lock_guard<std::mutex> lock(turn);
    std::ostream nowhere(nullptr), *before = obErrorLog.GetOutputStream();
    obErrorLog.SetOutputStream(&nowhere);
    km_status status;
    try {
        status = work();
    } catch (const std::bad_alloc &) {
        status = km_no_memory(err, "a ligand's chemistry");
    } catch (const std::exception &failure) {
        status = km_fail(err, KM_ERR_INPUT, "Open Babel failed: %s", failure.what());
    }
    obErrorLog.SetOutputStream(before);
    return status;
}

void fill(OBMol &mol, const km_compound *c)
{
    mol.BeginModify();
    for (const km_compound_atom *a = c->atoms; a != c->atoms + c->n_atoms; a++) {
        OBAtom *atom = mol.NewAtom();
        atom->SetAtomicNum(a->element);
        atom->SetFormalCharge(a->charge);
        atom->SetImplicitHCount(a->n_hydrogens);
        atom->SetVector(10 * a->position.x, 10 * a->position.y, 10 * a->position.z);
    }
    for (int b = 0; b < c->n_bonds; b++)
        mol.AddBond(c->bonds[b].atom[0] + 1, c->bonds[b].atom[1] + 1, c->bonds[b].order);
    mol.EndModify();
    mol.SetDimension(3);
    mol.SetChainsPerceived();
}

bool has_double_bond_in_ring(OBAtom *atom)
{
    FOR_BONDS_OF_ATOM (bond, atom)
        if (bond->GetBondOrder() == 2 && bond->IsInRing() && bond->IsAromatic())
            return true;
    return false;
}

void keep_mdl_aromaticity(OBMol &mol)
{
    std::vector<OBRing *> rings;
    for (OBRing *ring : mol.GetSSSR())
        if (ring->Size() == 6 && ring->IsAromatic() &&
            std::all_of(ring->_path.begin(), ring->_path.end(),
                        [&](int atom) { return has_double_bond_in_ring(mol.GetAtom(atom)); }))
            rings.push_back(ring);
    FOR_ATOMS_OF_MOL (atom, mol)
        atom->SetAromatic(std::any_of(rings.begin(), rings.end(), [&](OBRing *r) { return r->IsMember(&*atom); }));
    FOR_BONDS_OF_MOL (bond, mol)
        bond->SetAromatic(std::any_of(rings.begin(), rings.end(), [&](OBRing *r) { return r->IsMember(&*bond); }));
    mol.SetAromaticPerceived();
}

bool is_flat(OBMol &mol, OBRing *ring)
{
    const std::vector<int> &path = ring->_path;
    const size_t n = path.size();
    double twist = 0;
    for (size_t k = 0; k < n; k++)
        twist += std::fabs(mol.GetTorsion(path[k], path[(k + 1) % n], path[(k + 2) % n], path[(k + 3) % n]));
    return (n == 5 || n == 6) && twist < (n == 5 ? 7.5 : 14) * static_cast<double>(n) &&
           std::all_of(path.begin(), path.end(), [&](int atom) { return mol.GetAtom(atom)->GetExplicitDegree() < 4; });
}

/* PerceiveBondOrders first finds functional groups, and then passes over each ring that has part of one, such as an
 * aminopyrimidine with its guanidine. Here a ring keeps only its double bonds to oxygen and sulfur. */
void kekulize_flat_rings(OBMol &mol, const km_compound *compound)
{
    std::vector<OBRing *> rings;
    for (OBRing *ring : mol.GetSSSR())
        if (is_flat(mol, ring))
            rings.push_back(ring);
    mol.SetAromaticPerceived();
    FOR_ATOMS_OF_MOL (atom, mol) {
        const bool is_carbon = atom->GetAtomicNum() == OBElements::Carbon;
        atom->SetAromatic(std::any_of(rings.begin(), rings.end(), [&](OBRing *r) { return r->IsMember(&*atom); }));
        atom->SetImplicitHCount(is_carbon ? atom->GetExplicitDegree() == 2
                                          : compound->atoms[atom->GetIndex()].n_hydrogens);
    }
    FOR_BONDS_OF_MOL (bond, mol) {
        OBAtom *a = bond->GetBeginAtom(), *b = bond->GetEndAtom();
        const auto is_oxo = [](OBAtom *atom) {
            return atom->GetAtomicNum() >= OBElements::Oxygen && !atom->IsInRing();
        };
        bond->SetAromatic(std::any_of(rings.begin(), rings.end(), [&](OBRing *r) { return r->IsMember(&*bond); }));
        if ((a->IsAromatic() || b->IsAromatic()) && !is_oxo(a) && !is_oxo(b))
            bond->SetBondOrder(1);
    }
    OBKekulize(&mol);
}

/* OBKekulize pairs off the atoms that are marked aromatic, in rings or not. */
void kekulize_by_valence(OBMol &mol)
{
    const auto is_light = [](OBAtom *atom) { return atom->GetAtomicNum() <= OBElements::Oxygen; };
    FOR_BONDS_OF_MOL (bond, mol)
        if (bond->GetBondOrder() == 2 && is_light(bond->GetBeginAtom()) && is_light(bond->GetEndAtom()))
            bond->SetBondOrder(1);
    mol.SetAromaticPerceived();
    FOR_ATOMS_OF_MOL (atom, mol) {
        const int full = 10 - static_cast<int>(atom->GetAtomicNum()) + atom->GetFormalCharge();
        atom->SetImplicitHCount(0);
        atom->SetAromatic(atom->GetAtomicNum() >= OBElements::Carbon &&
                          static_cast<int>(atom->GetExplicitValence()) < full);
    }
    FOR_BONDS_OF_MOL (bond, mol)
        bond->SetAromatic(bond->GetBondOrder() == 1 && bond->GetBeginAtom()->IsAromatic() &&
                          bond->GetEndAtom()->IsAromatic());
    OBKekulize(&mol);
}

/* In SMARTS, r5 is an atom whose smallest ring has five atoms. To Open Babel it is one in any such ring. */
std::string with_smallest_rings(const char *text)
{
    std::string result;
    for (const char *at = text; *at; at++) {
        if (at[0] != 'r' || at[1] < '4' || at[1] > '9') {
            result += *at;
            continue;
        }
        result += std::string("$([r") + *++at;
        for (char size = '3'; size < *at; size++)
            result += std::string("!r") + size;
        result += "])";
    }
    return result;
}

OBSmartsPattern *compiled(const char *text)
{
    static std::map<std::string, OBSmartsPattern> patterns;
    OBSmartsPattern &pattern = patterns[text];
    return pattern.IsValid() || pattern.Init(with_smallest_rings(text)) ? &pattern : nullptr;
}

void visit_matches(OBMol &mol, OBSmartsPattern &pattern, int index, km_match_visitor *visit, void *user)
{
    std::vector<std::vector<int>> matches;
    pattern.Match(mol, matches, OBSmartsPattern::All);
    for (const std::vector<int> &match : matches) {
        int atoms[4] = {-1, -1, -1, -1};
        for (size_t k = 0; k < match.size(); k++) {
            const int tag = pattern.GetVectorBinding(static_cast<int>(k));
            if (tag >= 1 && tag <= 4)
                atoms[tag - 1] = match[k] - 1;
        }
        visit(user, index, atoms);
    }
}

/* Ignoring every atom spares the lists of terms, which grow as the square of the atoms. */
bool set_mmff_charges(OBMol &mol, double charges[])
{
    /* FindForceField is inline, and with our hidden symbols would search an empty copy of the list of plugins. */
    auto *field = static_cast<OBForceField *>(OBPlugin::GetPlugin("forcefields", "MMFF94"));
    OBMol empty;
    OBFFConstraints ignored, none;
    FOR_ATOMS_OF_MOL (atom, mol)
        ignored.AddIgnore(static_cast<int>(atom->GetIdx()));
    if (!field)
        return false;
    const bool is_typed = field->Setup(mol, ignored) && field->GetAtomTypes(mol) && field->GetPartialCharges(mol);
    field->Setup(empty, none); /* or a molecule with the same bonds would get these charges */
    if (!is_typed)
        return false;
    FOR_ATOMS_OF_MOL (atom, mol) {
        if (atom->GetData("FFAtomType")->GetValue() == "0")
            return false;
        std::istringstream(atom->GetData("FFPartialCharge")->GetValue()) >> charges[atom->GetIndex()];
    }
    return true;
}

} // namespace

km_status km_read_compound(const char *text, const char *format, km_arena *arena, km_compound *out, km_error *err)
{
    return guarded(err, [&] {
        OBConversion conversion;
        OBMol mol;
        if (!conversion.SetInFormat(format))
            return km_fail(err, KM_ERR_INPUT, "Open Babel finds no plugin for the format %s; install it again", format);
        if (!conversion.ReadString(&mol, text) || mol.NumAtoms() == 0)
            return km_fail(err, KM_ERR_INPUT, "it holds no molecule that can be read");
        FOR_ATOMS_OF_MOL (atom, mol) {
            km_compound_atom a = {};
            a.element = static_cast<int>(atom->GetAtomicNum());
            a.charge = atom->GetFormalCharge();
            a.n_hydrogens = atom->GetImplicitHCount();
            km_compound_add_atom(out, arena, a);
        }
        FOR_BONDS_OF_MOL (bond, mol)
            km_compound_add_bond(out, arena, static_cast<int>(bond->GetBeginAtom()->GetIndex()),
                                 static_cast<int>(bond->GetEndAtom()->GetIndex()),
                                 static_cast<int>(bond->GetBondOrder()));
        return arena->failed ? km_no_memory(err, "a ligand") : KM_OK;
    });
}

km_status km_perceive_bond_orders(km_compound *compound, km_reading reading, km_error *err)
{
    return guarded(err, [&] {
        OBMol mol;
        fill(mol, compound);
        FOR_ATOMS_OF_MOL (atom, mol)
            atom->SetImplicitHCount(0);
        mol.PerceiveBondOrders();
        if (reading == KM_WITH_AROMATIC_RINGS)
            kekulize_flat_rings(mol, compound);
        if (reading == KM_BY_HYDROGENS)
            kekulize_by_valence(mol);
        for (km_compound_bond *b = compound->bonds; b != compound->bonds + compound->n_bonds; b++)
            b->order = static_cast<int>(mol.GetBond(b->atom[0] + 1, b->atom[1] + 1)->GetBondOrder());
        return KM_OK;
    });
}

km_status km_match_smarts(const km_compound *compound, km_aromaticity aromaticity, const char *const patterns[],
                          int n_patterns, km_match_visitor *visit, void *user, km_error *err)
{
    return guarded(err, [&] {
        OBMol mol;
        fill(mol, compound);
        if (aromaticity == KM_MDL)
            keep_mdl_aromaticity(mol);
        for (int k = 0; k < n_patterns; k++) {
            OBSmartsPattern *pattern = compiled(patterns[k]);
            if (!pattern)
                return km_fail(err, KM_ERR_INPUT, "Open Babel cannot read the pattern %s", patterns[k]);
            visit_matches(mol, *pattern, k, visit, user);
        }
        return KM_OK;
    });
}

km_status km_partial_charges(const km_compound *compound, double charges[], bool *is_mmff, km_error *err)
{
    return guarded(err, [&] {
        OBMol mol;
        fill(mol, compound);
        *is_mmff = set_mmff_charges(mol, charges);
        for (int i = 0; !*is_mmff && i < compound->n_atoms; i++)
            charges[i] = mol.GetAtom(i + 1)->GetPartialCharge();
        return KM_OK;
    });
}

double km_element_mass(int element) { return OBElements::GetMass(static_cast<unsigned>(element)); }
