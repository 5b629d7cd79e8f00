// Keeping a family within its budget. A leaf never changes, so it is written once, however often it comes back.
#include "base/hash.h"
#include "volume/leaf.h"

/// A stretch of the pager's space. Lengths come in grades, so that a vacant one soon fits another leaf.
typedef struct vxsi_page {
    struct vxsi_page *next_vacant;
    uint64_t offset, checksum;
    uint32_t size; // Less than the leaf's, if it is compressed.
    uint32_t grade;
} vxsi_page;

/// Four grades to each doubling, from 64 bytes.
static uint32_t grade_length(uint32_t grade) {
    return (4 + grade % 4) << (4 + grade / 4);
}

static vxsi_residence *residence_of(vxsi_leaf *leaf) {
    return (vxsi_residence *)(leaf + 1);
}

static void unlink_leaf(vxsi_paging *paging, vxsi_leaf *leaf) {
    const vxsi_residence *own = residence_of(leaf);
    *(own->newer ? &residence_of(own->newer)->older : &paging->newest) = own->older;
    *(own->older ? &residence_of(own->older)->newer : &paging->oldest) = own->newer;
}

static void link_newest(vxsi_paging *paging, vxsi_leaf *leaf) {
    residence_of(leaf)->newer = NULL;
    residence_of(leaf)->older = paging->newest;
    *(paging->newest ? &residence_of(paging->newest)->newer : &paging->oldest) = leaf;
    paging->newest = leaf;
}

void vxsi_paging_admit(vxsi_family *family, vxsi_leaf *leaf) {
    residence_of(leaf)->page = NULL;
    link_newest(&family->paging, leaf);
}

static void evict(vxsi_family *family, vxsi_leaf *leaf) {
    unlink_leaf(&family->paging, leaf);
    vxsi_release(&family->allocator, leaf->bytes);
    leaf->bytes = NULL;
    family->memory_bytes -= leaf->size + VXSI_LEAF_SLACK;
}

static void vacate(vxsi_paging *paging, vxsi_page *page) {
    page->next_vacant = paging->vacant[page->grade];
    paging->vacant[page->grade] = page;
}

void vxsi_paging_forget(vxsi_family *family, vxsi_leaf *leaf) {
    vxsi_paging *paging = &family->paging;
    vxsi_page *page = residence_of(leaf)->page;
    if (leaf->bytes)
        evict(family, leaf);
    if (page) {
        paging->paged_bytes -= page->size;
        vacate(paging, page);
    }
}

/// A vacant page of up to twice the length, or a new one. NULL if there is no memory.
static vxsi_page *take_page(vxsi_family *family, size_t size) {
    vxsi_paging *paging = &family->paging;
    uint32_t grade = 0;
    while (grade_length(grade) < size)
        grade++;
    for (uint32_t larger = grade; larger <= grade + 4 && larger < VXSI_PAGE_GRADES; larger++) {
        vxsi_page *page = paging->vacant[larger];
        if (page) {
            paging->vacant[larger] = page->next_vacant;
            return page;
        }
    }
    vxsi_page *page = vxsi_allocate(&family->allocator, 1, sizeof *page);
    if (page) {
        *page = (vxsi_page){.offset = paging->end, .grade = grade};
        paging->end += grade_length(grade);
        family->memory_bytes += sizeof *page;
    }
    return page;
}

static vxs_status write_page(vxsi_family *family, vxsi_leaf *leaf, vxsi_bytes stored) {
    vxsi_paging *paging = &family->paging;
    vxsi_page *page = take_page(family, stored.count);
    if (!page)
        return VXS_NO_MEMORY;
    if (!paging->pager.write(paging->pager.user, page->offset, stored.items, stored.count)) {
        vacate(paging, page);
        return VXS_IO;
    }
    page->size = (uint32_t)stored.count;
    page->checksum = XXH3_64bits(stored.items, stored.count);
    paging->paged_bytes += page->size;
    residence_of(leaf)->page = page;
    return VXS_OK;
}

static vxs_status store(vxsi_family *family, vxsi_leaf *leaf) {
    const vxsi_bytes plain = {leaf->bytes, leaf->size, leaf->size};
    if (!vxsi_zstd_can_pack())
        return write_page(family, leaf, plain);
    vxsi_sink packed = {.allocator = &family->allocator};
    vxs_status status = vxsi_zstd_pack(&family->paging.zstd, &plain, &packed);
    if (status == VXS_OK)
        status = write_page(family, leaf, packed.bytes.count < plain.count ? packed.bytes : plain);
    vxsi_release(&family->allocator, packed.bytes.items);
    return status;
}

vxs_status vxsi_paging_make_room(vxsi_family *family, size_t bytes) {
    vxsi_paging *paging = &family->paging;
    while (paging->oldest && family->memory_bytes + bytes > paging->budget) {
        vxsi_leaf *leaf = paging->oldest;
        const vxs_status status = residence_of(leaf)->page ? VXS_OK : store(family, leaf);
        if (status != VXS_OK)
            return status;
        evict(family, leaf);
    }
    return VXS_OK;
}

static vxs_status read_page(const vxs_pager *pager, const vxsi_page *page, uint8_t *stored) {
    if (!pager->read(pager->user, page->offset, stored, page->size))
        return VXS_IO;
    return XXH3_64bits(stored, page->size) == page->checksum ? VXS_OK : VXS_CORRUPT;
}

static vxs_status recall(vxsi_family *family, const vxsi_page *page, vxsi_bytes plain) {
    vxsi_paging *paging = &family->paging;
    if (page->size == plain.count)
        return read_page(&paging->pager, page, plain.items);
    uint8_t *packed = vxsi_allocate(&family->allocator, page->size, 1);
    vxs_status status = packed ? read_page(&paging->pager, page, packed) : VXS_NO_MEMORY;
    if (status == VXS_OK)
        status = vxsi_zstd_unpack(&paging->zstd, (vxsi_source){packed, page->size, false}, &plain);
    vxsi_release(&family->allocator, packed);
    return status;
}

static vxs_status bring_back(vxsi_family *family, vxsi_leaf *leaf) {
    const size_t size = leaf->size + VXSI_LEAF_SLACK;
    vxs_status status = vxsi_paging_make_room(family, size);
    if (status != VXS_OK)
        return status;
    uint8_t *bytes = vxsi_allocate_zeroed(&family->allocator, size, 1);
    status = bytes ? recall(family, residence_of(leaf)->page, (vxsi_bytes){bytes, leaf->size, size}) : VXS_NO_MEMORY;
    if (status != VXS_OK) {
        vxsi_release(&family->allocator, bytes);
        return status;
    }
    leaf->bytes = bytes;
    family->memory_bytes += size;
    link_newest(&family->paging, leaf);
    return VXS_OK;
}

vxs_status vxsi_paging_fetch(vxsi_family *family, vxsi_leaf *leaf) {
    if (!leaf->bytes)
        return bring_back(family, leaf);
    unlink_leaf(&family->paging, leaf);
    link_newest(&family->paging, leaf);
    return VXS_OK;
}

void vxsi_paging_close(vxsi_family *family) {
    vxsi_paging *paging = &family->paging;
    for (uint32_t grade = 0; grade < VXSI_PAGE_GRADES && paging->budget; grade++)
        for (vxsi_page *page = paging->vacant[grade], *next; page; page = next) {
            next = page->next_vacant;
            vxsi_release(&family->allocator, page);
        }
    vxsi_zstd_release(&paging->zstd);
    if (paging->pager.close)
        paging->pager.close(paging->pager.user);
}
