import{A as Rt,B as Vs,C as At,D as Z,E as Ge,H as Tt,I as Ys,J as oe,K as Ie,L as Ot,M as Ks,O as Mt,P as Qs,R as Xs,S as B,T as it,d as y,e as $,f as k,g as ge,h as v,j as l,k as Ne,l as U,m as f,n as St,o as _e,p as Le,q as O,r as De,s as Pt,t as R,u as ie,v as E,w as xt,x as j,y as Be,z as Et}from"./chunk-DG2FLTUH.js";function Ft(){addEventListener("load",async()=>{try{await navigator.serviceWorker.register("service-worker.js"),await navigator.locks.request(import.meta.url,{mode:"shared"},()=>new Promise(()=>{}))}catch{}})}Xs();O();j();Ge();Ks();Ie();var Ct=t=>De[Math.round(t)-1],A=new Intl.NumberFormat("en-US").format,G=new Intl.NumberFormat("en-US",{maximumSignificantDigits:3}).format,qe=new Intl.Collator("en",{numeric:!0}).compare,ae=t=>t===null?"\u221E":t?.toFixed(2)??"\u2013",N=t=>t.slice(t.lastIndexOf("/")+1),le=t=>N(t).replace(/\.[a-z]\w*$/i,"");function ve(t){let r=t[0]?.slice(0,t[0].lastIndexOf("/")+1)??"";for(let e of t)for(;!e.startsWith(r);)r=r.replace(/[^/]*\/$/,"");return e=>e.slice(r.length)}function W(t,r){let e=Math.ceil(.6*r);return t.length<=r?t:`${t.slice(0,r-e-1)}\u2026${t.slice(-e)}`}var Nt=(t,r)=>new File([t],r,{lastModified:t.lastModified}),_t=t=>t.filter(r=>!r.name.includes("/.")).sort((r,e)=>qe(r.name,e.name));async function Lt(t){if(t.isFile){let s=await new Promise((n,i)=>t.file(n,i));return[Nt(s,t.fullPath.slice(1))]}let r=t.createReader(),e=[];for(;;){let s=await new Promise((n,i)=>r.readEntries(n,i));if(s.length===0)return e;e.push(...(await Promise.all(s.map(Lt))).flat())}}async function Dt(t){let r=[...t.items].map(async e=>{let s=e.webkitGetAsEntry();return s?.isDirectory?Lt(s).then(_t,()=>{throw new Error(`${s.name}: the browser would not read this folder. Use the folder button instead.`)}):e.getAsFile()??[]});return(await Promise.all(r)).flat()}async function Zs(t){let r=[];for(let e of t)r.push(Nt(e,e.webkitRelativePath)),r.length%100===0&&await new Promise(s=>setTimeout(s));return r}function ee(t,r){let e=Object.assign(document.createElement("input"),{type:"file",...t});e.addEventListener("change",async()=>{let s=[...e.files??[]];r(e.webkitdirectory?_t(await Zs(s)):s)}),e.click()}Ge();var Bt=t=>t.name.includes("/");async function Ue(t,r,e={kind:"anywhere"}){t.dismiss();let s=w=>/\.json$/i.test(w.name)&&!Bt(w);for(let w of r.filter(s))await ot(t,w);let n=r.filter(w=>!s(w));if(n.length===0&&r.length>0)return;let i=n.length===1?t.rows.filter(({path:w})=>w.endsWith(`/${n[0].name}`)):[],o=e.kind==="box"&&i.some(({key:w})=>w===t.state.open);if(e.kind==="box"&&e.role==="distorted"&&o)e={...e,shown:t.state.open};else if(e.kind==="anywhere"&&i.length>1)return t.report(`${n[0].name}: ${A(i.length)} rows have this name. Open the row that it replaces and drop it on the Distorted box, or drop its folder.`);let{given:a,listings:c,byId:d}=await en(t,n),{state:p,rows:m,overview:u}=t,h=p.sample?t.blank():p,g=tn(t,h.study).with_files(a,c,e);if(!g)return t.errors.length>0?void 0:t.report("No point cloud was found there.");let{references:b,pairs:C}=g.overview(),q=C.filter(({file:w})=>d.has(w)),rt=b.find(({file:w})=>d.has(w)),kt=q.find(({reference:w})=>w!==void 0)??q[0],Hs=kt?.key===void 0||q.some(({key:w})=>w===p.open),zs=!p.sample&&m.some(({result:w})=>w);t.scores.stopped=!1,t.commit(n.length===1?`adding ${N(n[0].name)}`:`adding ${A(n.length)} files`,{...h,study:g,files:new Map([...h.files,...d]),open:Hs?p.open:kt.key,sample:void 0},zs&&n.length===1?n[0]:void 0);let Js=new Set([...u.references,...m].map(({key:w})=>w)),Ce=[...b,...C].filter(({key:w,file:Ws})=>Js.has(w)&&d.has(Ws));if(Ce.length>0){let w=Ce.length>1?` and ${A(Ce.length-1)} more`:"";t.notices.push(`${Ce[0].path}${w} took the place of what was there.`)}else!rt&&C.length===0&&t.notices.push("That holds no point cloud. Its sizes are kept for the clouds that you add.");t.changed()}function je(t,r,e,s){let{study:n}=r,i=new Map(r.files);for(let[o,a]of[["reference",e?[e]:[]],["distorted",s]]){let c=a.map(d=>({id:t.nextId(),path:d.name,bytes:d.size,holds_points:!1}));for(let[d,{id:p}]of c.entries())i.set(p,a[d]);n=n.with_files(c,new t.wasm.Listings,{kind:"box",role:o,shown:void 0})??n}return{...r,study:n,files:i}}async function en(t,r){let{wasm:e}=t,s=async d=>new Uint8Array(await d.arrayBuffer());async function n(d){let p=e.telling_bytes(d.name);return p>0&&s(d.slice(0,p)).then(m=>e.holds_points(d.name,m),()=>!1)}let i=await Promise.all(r.map(n)),[o,a,c]=[[],new e.Listings,new Map];for(let[d,p]of r.entries()){let m=t.nextId();if(i[d]||!/\.[ct]sv$/i.test(p.name)){o.push({id:m,path:p.name,bytes:p.size,holds_points:i[d]}),c.set(m,p);continue}try{if(p.size>e.max_table_bytes())throw new Error(`${p.name}: it is too large for a table`);a.read(m,p.name,await s(p))||t.notices.push(`Left out ${p.name}, which holds earlier results. Drop it alone to use its sizes.`)}catch(u){Bt(p)?t.notices.push(`Left out ${u.message}`):t.report(u)}}return{given:o,listings:a,byId:c}}function tn(t,r){return t.rows.some(({result:s})=>s)?r:[...t.overview.references,...t.rows].filter(s=>t.broken.has(t.file(s))).reduce((s,{key:n})=>s.with_edit({kind:"remove",key:n}),r)}var Gt=async t=>new File([await t.arrayBuffer()],t.name);async function ot(t,r){try{await Z("check_model",[r.name,r]),t.configure({model:await Gt(r)})}catch(e){t.report(e)}}async function It(t,r){try{let e=await Gt(r);t.configure({normals:e},e)}catch(e){t.report(e)}}Ge();var at=4e5,Ut={dent:"Local dent",compression:"Compression",noise:"Geometry noise","color-noise":"Color noise",thinning:"Thinning"};async function jt(t,{distortion:r,strength:e}){return new File([await Z("sample_ply",[at,r,e])],t)}var qt;async function lt(){return qt??=await jt("sample.ply",{distortion:"noise",strength:0}),qt}async function be(t,r={}){let{sample:e,settings:s}=t.state,n={distortion:"dent",strength:.3,...e,...r};t.commit(e?void 0:"opening the sample",{...t.blank(),settings:s,sample:n});try{let i=[lt(),jt(`sample-${n.distortion}.ply`,n)],[o,a]=await Promise.all(i);t.state.sample===n&&t.commit(void 0,je(t,t.state,o,[a]))}catch(i){t.report(i)}}Et();function Ht({references:t,pairs:r},e){let s=new Map(t.map(n=>[n.key,n]));return r.map(n=>{let i=n.reference===void 0?void 0:s.get(n.reference),[o,a]=[i&&e.get(i.file),e.get(n.file)],c=o&&a&&{id:`${i?.file} ${n.file}`,reference:o,distorted:a};return{...n,original:i,job:c}})}function ce(t,r){return t.frame!==void 0&&t.content===r.content&&t.codec===r.codec&&t.rate===r.rate}var He=class{constructor(r){this.wasm=r;this.reports=new r.Reports}#e=new Map;#t=new WeakMap;update(r,e,s){let n=new Map;for(let i of r){let o=e.outcome(i.job);i.result=o?.result,i.error=o?.error,s&&i.result&&i.frame!==void 0&&n.set(i.content,Math.max(n.get(i.content)??0,i.result.metrics.peak))}for(let i of r){let o=n.get(i.content);i.result&&o&&(i.result=this.#s(i.result,o)),this.#n(i)}}#s(r,e){let s=this.#t.get(r);if(s?.metrics.peak===e)return s;let n=JSON.parse(this.wasm.with_sequence_peak(JSON.stringify(r),e));return this.#t.set(r,n),n}#n({key:r,result:e,error:s}){this.#e.get(r)!==(e??s)&&(this.#e.set(r,e??s),e?this.reports.set(r,JSON.stringify(e)):s?this.reports.fail(r,s.message):this.reports.forget(r))}};Vs();Qs();var ze=class{constructor(r){this.listener=r;this.shown=null;this.progress={stage:"reading",fraction:0};this.stopped=!1;this.#e=[];this.#s=!1;this.#n=!1;this.#i={model:"default"};this.#r=new Map;this.#l=new WeakMap}#e;#t;#s;#n;#i;#r;#l;outcome(r){return r&&this.#o.get(r.id)}isRunning(r){return r!==void 0&&this.#r.has(r.id)}get isBusy(){return this.#r.size>0}get isCurrent(){return this.shown!==null&&this.shown.id===this.#t?.id&&this.shown.settings===this.#i}plan(r,e,s){let n=new Set(s===this.#i?r.map(({id:i})=>i):[]);for(let i of this.#r.keys()){let o=this.#o.has(i)&&i!==e?.id;(!n.has(i)||o)&&this.#c(i)}(e?.id!==this.#t?.id||s!==this.#i)&&(this.#s=!1,this.progress={stage:"reading",fraction:0},this.#n=!1),this.#e=r,this.#t=e,this.#i=s,this.#a()}stop(){this.stopped=this.#n=!0;for(let r of this.#r.keys())this.#c(r);this.isCurrent||this.hide(),this.listener.changed()}resume(){this.stopped=this.#n=!1,this.#a(),this.listener.changed()}hide(){let r=this.shown?.comparison;setTimeout(()=>r?.drop()),this.shown=null}get#o(){let r=this.#l.get(this.#i)??new Map;return this.#l.set(this.#i,r),r}#c(r){this.#r.get(r)?.abort(),this.#r.delete(r)}#a(){let[r,e]=[this.#t,this.#o],s=r&&!this.isCurrent&&!this.#s&&!this.#n&&!e.get(r.id)?.error;if(s&&!this.isRunning(r)&&this.#d(r),!(s||this.stopped))for(let n of this.#e){if(this.#r.size>=Rt())break;!e.has(n.id)&&!this.isRunning(n)&&this.#d(n)}}async#d(r){let[e,s,n]=[new AbortController,this.#i,this.#o],{signal:i}=e,o=()=>r.id===this.#t?.id,a=d=>{o()&&(this.progress=d,this.listener.progressed())};this.#r.set(r.id,e);let c;try{let d=await Mt(r.reference,r.distorted,{...s,signal:i,onProgress:a});if(i.aborted)return d.drop();n.has(r.id)||n.set(r.id,{result:d.result}),o()?(this.hide(),this.shown={...r,comparison:d,settings:s}):d.drop()}catch(d){if(i.aborted)return;c=d,n.has(r.id)||n.set(r.id,{error:c}),o()&&(this.#s=!0,this.hide())}this.#r.delete(r.id),this.#a(),this.listener.changed(),c&&this.listener.failed(r,c,n.get(r.id)?.result)}};var sn=30,Je=class extends EventTarget{constructor(e){super();this.wasm=e;this.rows=[];this.errors=[];this.notices=[];this.broken=new WeakSet;this.made=new WeakSet;this.scores=new ze({changed:()=>this.changed(),progressed:()=>this.dispatchEvent(new Event("progress")),failed:(e,s,n)=>this.#n(e,s,n)});this.#e=[];this.#t=0;this.results=new He(e),this.state=this.blank(),this.overview=this.state.study.overview()}#e;#t;get open(){return this.rows.find(({key:e})=>e===this.state.open)}get reference(){return this.open?this.open.original:this.overview.references.at(-1)}get lone(){let[e,s]=[...this.overview.references,...this.rows.slice(0,2)];return e&&!s?{key:e.key,file:this.file(e)}:void 0}get isEmpty(){return this.rows.length+this.overview.references.length===0&&!this.state.sample}get undoName(){return this.#e.at(-1)?.name}file({file:e}){return this.state.files.get(e)}blank(){return{study:new this.wasm.Study,files:new Map,settings:{model:"default"}}}nextId(){return++this.#t}commit(e,s,n){e&&(this.#e=[...this.#e.slice(1-sn),{name:e,before:this.state,trial:n}]),this.#s({...this.state,...s})}undo(){let e=this.#e.pop();this.task?.controller.abort(),this.errors=[],this.notices=[],e&&this.#s(e.before)}edit(e,s){this.errors=[],this.notices=[],this.commit(e,{study:this.state.study.with_edit(s)})}configure(e,s){this.errors=[],this.scores.stopped=!1,this.commit("the change of settings",{settings:{...this.state.settings,...e}},s)}show({key:e}){this.#s({...this.state,open:e})}startOver(){this.task?.controller.abort(),this.errors=[],this.notices=[],this.commit("Start over",{...this.blank(),sample:void 0})}dismiss(){this.errors=[],this.notices=[],this.changed()}report(e){let s=e instanceof Error?e.message:String(e);this.errors.includes(s)||(this.errors=[...this.errors,s]),this.changed()}changed(){this.results.update(this.rows,this.scores,this.state.settings.peak===void 0),this.dispatchEvent(new Event("change"))}#s(e){let[s,n]=[this.state,this.open];this.state=e,e.study!==s.study&&(this.overview=e.study.overview(),this.rows=Ht(this.overview,e.files));let i=this.open??this.rows.find(({job:p})=>p)??this.rows[0];e.open=i?.key;let a=this.rows.toSorted((p,m)=>(p.reference??0)-(m.reference??0)).flatMap(({job:p})=>p??[]);this.scores.plan(a,i?.job,e.settings);let d=i&&n&&ce(i,n)&&e.study===s.study&&e.settings===s.settings&&!i.error;!this.scores.isCurrent&&!d&&this.scores.hide(),this.changed()}#n(e,s,n){if(n){this.report(`The heat maps could not be made. ${s.message}`);return}let{input:i,kind:o}=s instanceof Be?s:{input:void 0,kind:"internal"};if(o==="splats")return;let a=i==="reference"?e.reference:e.distorted;(i==="reference"||i==="distorted")&&this.broken.add(a);let c=this.#e.at(-1),d=(i==="model"||i==="normals")&&c?.trial===this.state.settings[i];if(c?.trial&&(c.trial===a||d))this.undo();else if(this.open?.error){let p=this.rows.find(m=>m.job&&!m.error);p&&this.show(p)}this.report(s)}};O();_e();var z={ATTRIBUTE:1,CHILD:2,PROPERTY:3,BOOLEAN_ATTRIBUTE:4,EVENT:5,ELEMENT:6},de=t=>(...r)=>({_$litDirective$:t,values:r}),V=class{constructor(r){}get _$AU(){return this._$AM._$AU}_$AT(r,e,s){this._$Ct=r,this._$AM=e,this._$Ci=s}_$AS(r,e){return this.update(r,e)}update(r,e){return this.render(...e)}};_e();var{I:nn}=St,zt=t=>t;var Wt=t=>t.strings===void 0,Jt=()=>document.createComment(""),pe=(t,r,e)=>{let s=t._$AA.parentNode,n=r===void 0?t._$AB:r._$AA;if(e===void 0){let i=s.insertBefore(Jt(),n),o=s.insertBefore(Jt(),n);e=new nn(i,o,t,t.options)}else{let i=e._$AB.nextSibling,o=e._$AM,a=o!==t;if(a){let c;e._$AQ?.(t),e._$AM=t,e._$AP!==void 0&&(c=t._$AU)!==o._$AU&&e._$AP(c)}if(i!==n||a){let c=e._$AA;for(;c!==i;){let d=zt(c).nextSibling;zt(s).insertBefore(c,n),c=d}}}return e},Y=(t,r,e=t)=>(t._$AI(r,e),t),rn={},We=(t,r=rn)=>t._$AH=r,Vt=t=>t._$AH,Ve=t=>{t._$AR(),t._$AA.remove()};var L=de(class extends V{constructor(t){if(super(t),t.type!==z.PROPERTY&&t.type!==z.ATTRIBUTE&&t.type!==z.BOOLEAN_ATTRIBUTE)throw Error("The `live` directive is not allowed on child or event bindings");if(!Wt(t))throw Error("`live` bindings can only contain a single expression")}render(t){return t}update(t,[r]){if(r===U||r===f)return r;let e=t.element,s=t.name;if(t.type===z.PROPERTY){if(r===e[s])return U}else if(t.type===z.BOOLEAN_ATTRIBUTE){if(!!r===e.hasAttribute(s))return U}else if(t.type===z.ATTRIBUTE&&e.getAttribute(s)===r+"")return U;return We(t),r}});var on={add:"M12 5v14M5 12h14",close:"M6 6l12 12M18 6L6 18",folder:"M3 7a2 2 0 0 1 2-2h4l2 2.5h8a2 2 0 0 1 2 2V17a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2z",save:"M12 4v11M7.5 10.5L12 15l4.5-4.5M5 19.5h14",undo:"M8.5 5.5L4.5 9.5l4 4M5 9.5h9a5 5 0 0 1 0 10h-3",previous:"M14.5 6l-6 6 6 6",next:"M9.5 6l6 6-6 6",swap:"M4 8h15M15.5 4.5L19 8l-3.5 3.5M20 16H5M8.5 12.5L5 16l3.5 3.5"},x=t=>l`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">${Ne`<path d=${on[t]} />`}</svg>`,D=t=>t.target.value;function J(t,r,e,s){return l`<div class="segments" role="radiogroup" aria-label=${t}>
    ${Object.keys(r).map(n=>l`<label class=${n===e?"checked":""}>
        <input type="radio" name=${t} .checked=${L(n===e)} @change=${()=>s(n)} />
        ${r[n]}
      </label>`)}
  </div>`}function H(t,r,e,s){return l`<label class="field">
    <span>${t}</span>
    <select aria-label=${t} @change=${n=>s(D(n))}>
      ${r.map(([n,i])=>l`<option value=${n} .selected=${L(n===e)}>${i}</option>`)}
    </select>
  </label>`}function ue(t,r,e,{placeholder:s="automatic",step:n="any",max:i="",unit:o=""}={}){let a=({target:d})=>{let p=d;p.setCustomValidity(p.value===""||p.valueAsNumber>0?"":"Give a number above zero."),p.reportValidity()&&e(p.valueAsNumber||void 0)},c=({target:d})=>{let p=d;p.validity.valid||(p.value=String(r??""),p.setCustomValidity(""))};return l`<label class="field">
    <span>${t}</span>
    <input type="number" aria-label=${t} step=${n} max=${i} placeholder=${s}
      .value=${String(r??"")} @change=${a} @blur=${c} />
    ${o&&l`<span>${o}</span>`}
  </label>`}function Yt(t,r,e){return l`<label class="field">
    <input type="checkbox" .checked=${L(r)} @change=${()=>e(!r)} />${t}
  </label>`}function Kt(t){let r=Math.max(0,t.length-12);return l`<b class="name"><span>${t.slice(0,r)}</span><span>${t.slice(r)}</span></b>`}var $e=(t,r,e=!1)=>l`<button class="small" ?disabled=${e} @click=${r}>${x("save")}${t}</button>`;function te(t,r){return async({currentTarget:e})=>{let s=e;if(!s.hasAttribute("aria-busy")){s.setAttribute("aria-busy","true");try{await r()}catch(n){t.report(n)}s.removeAttribute("aria-busy"),s.closest(".dropdown")?.dispatchEvent(new Event("done"))}}}O();j();O();Ie();var dt=40,an=6,ln=.05,ct=200;function Qt(t,r){let{legend:e}=t,s=t.histogram(dt);if(!s)return f;let n=s.map==="quality",i=t.perPoint?"point":"patch";return l`<section class="card damage" aria-labelledby="damage">
    <header>
      <h2 id="damage">${n?"Local quality":"Distances"}</h2>
      ${e&&!n?J("Detail",{patch:"Per patch",point:"Per point"},i,a=>r({perPoint:a==="point"})):f}
    </header>
    ${e?n?cn(t,s,r):dn(t,e,s,r):f}
    ${pn(t,s)}
  </section>`}function cn({threshold:t},r,e){let s=t||5,n=i=>e({threshold:Number(D(i))%5});return l`<div class="histogram">
      ${Xt(r,i=>i>s?"dim":"within")}
    </div>
    <p class="axis"><span>1, bad</span><span>5, excellent</span></p>
    <label class="field threshold">
      <span>Dim above</span>
      <input type="range" min="1" max="5" step="0.1" aria-label="Dim above" .value=${L(String(s))} @input=${n} />
      <b>${t>0?t.toFixed(1):"Off"}</b>
    </label>`}function dn({threshold:t},{range:r,defaultRange:e,unit:s},n,i){let{max:o}=n,a=(c,d,p,m)=>l`<input type="range" min="0" max=${ct} aria-label=${c} aria-valuetext="${G(d)} ${s}"
      .value=${L(String(Math.round(ct*d/o)))}
      @input=${u=>m(Number((o*Math.max(p,Number(D(u)))/ct).toPrecision(3)))} />`;return l`<div class="histogram">
      ${Xt(n,c=>c<t?"dim":c>r?"over":"within")}
      ${a("Legend range",r,1,c=>i({range:c}))}
    </div>
    <p class="axis">
      <span>0</span>
      <span>
        Legend up to <b>${G(r)}</b>
        ${r===e?f:l`<button class="link" @click=${()=>i({range:null})}>Reset</button>`}
      </span>
      <span>${G(o)}</span>
    </p>
    <label class="field threshold">
      <span>Dim below</span>
      ${a("Dim below",t,0,c=>i({threshold:c}))}
      <b>${t>0?G(t):"Off"}</b>
    </label>`}function Xt({reference:t,distorted:r,min:e,max:s},n){let i=Array.from(t,(a,c)=>Math.sqrt(a+r[c])),o=Math.max(1,...i);return l`<svg viewBox="0 0 ${dt} 1" preserveAspectRatio="none" role="img" aria-label="Histogram of the map">
    ${i.map((a,c)=>{let d=n(e+(s-e)*(c+.5)/dt);return Ne`<rect class=${d} x=${c+.1} width="0.8" y=${1-a/o} height=${a/o} />`})}
  </svg>`}function pn(t,{map:r,unit:e}){let s=({value:o})=>r==="quality"?5-o:o,n=t.regions(an).filter((o,a,[c])=>s(o)>ln*s(c)),i=({side:o})=>o==="reference"?"Reference":"Distorted";return n.length===0?l`<p class="hint">No region differs.</p>`:l`<h3 id="regions">Worst regions</h3>
    <ol class="regions" aria-labelledby="regions">
      ${n.map((o,a)=>l`<li>
          <button ?disabled=${!!t.drawingError} @click=${()=>{t.scrollIntoView({block:"nearest"}),t.flyTo(o)}}>
            <i>${a+1}</i> <span class="cause">${o.cause?oe(o.cause):i(o)}</span>
            <b title=${e}>${r==="quality"?o.value.toFixed(1):G(o.value)}</b>
          </button>
        </li>`)}
    </ol>`}O();j();Ie();function pt(t,r,e){return{offer:r,said:e,isOn:({ignore:s=[]})=>s.includes(t),set:({ignore:s=[]},n)=>({ignore:n?[...s,t]:s.filter(i=>i!==t)})}}var K={color:pt("color","Judge geometry alone","Color is not judged."),reflectance:pt("reflectance","Ignore reflectance","Reflectance is not judged."),splats:pt("splats","Judge splats by centers and colors","Splats are judged by centers and base colors."),align:{offer:"Align first",said:"The clouds are aligned first.",isOn:({align:t})=>!!t,set:(t,r)=>({align:r})}};O();j();var M=class extends Le{constructor(){super(...arguments);this.refresh=()=>this.requestUpdate()}connectedCallback(){super.connectedCallback(),this.session.addEventListener("change",this.refresh)}disconnectedCallback(){super.disconnectedCallback(),this.session.removeEventListener("change",this.refresh)}createRenderRoot(){return this}};y([ie({attribute:!1})],M.prototype,"session",2);var Zt=[["d1_psnr","D1","Point-to-point PSNR"],["d2_psnr","D2","Point-to-plane PSNR"],["y_psnr","Y","Luma PSNR"],["cb_psnr","Cb","Blue chroma PSNR"],["cr_psnr","Cr","Red chroma PSNR"],["reflectance_psnr","Reflectance","Reflectance PSNR"]],un=[["mean","Mean distance"],["rms","RMS distance"],["p95","95th percentile"],["max","Largest distance"]],Ke,es,Ye=class extends M{constructor(){super(...arguments);k(this,Ke)}render(){let e=this.session.open?.result;return[e?[mn(e),hn(e.metrics),fn(e)]:f,v(this,Ke,es).call(this)]}};Ke=new WeakSet,es=function(){let{session:e}=this,{settings:s}=e.state,{model:n,peak:i,threshold:o,colorBits:a,normals:c}=s,d=Pt.map(u=>[u,oe(u)]);n instanceof File&&d.push(["file",n.name]);let p=()=>ee({accept:".json"},([u])=>ot(e,u)),m=()=>ee({},([u])=>It(e,u));return l`<details class="settings">
      <summary>Settings · Model: ${n instanceof File?n.name:n} · Peak: ${i??"automatic"}</summary>
      <div class="fields">
        ${H("Model",d,n instanceof File?"file":n,u=>e.configure({model:u}))}
        <button class="small" @click=${p}>Load a model file</button>
        ${ue("Peak",i,u=>e.configure({peak:u}))}
        ${ue("F-score threshold",o,u=>e.configure({threshold:u}))}
        ${ue("Color bits",a,u=>e.configure({colorBits:u}),{step:"1",max:"32"})}
        ${c?l`<p class="hint">
                Normals from ${c.name}
                <button class="link" @click=${()=>e.configure({normals:void 0})}>Remove</button>
              </p>`:l`<button class="small" @click=${m}>Load the reference’s normals</button>`}
        ${Object.values(K).map(({offer:u,isOn:h,set:g})=>Yt(u,h(s),b=>e.configure(g(s,b))))}
      </div>
    </details>`},Ye=y([R("grade-details")],Ye);function Q(t,r,e,s=""){return l`<div title=${r}><dt>${t}</dt><dd>${e} <small>${s}</small></dd></div>`}function mn({metrics:t,reference:r,distorted:e}){let s=Zt.map(([i,o,a])=>t[i]===void 0?f:Q(o,a,ae(t[i]),"dB"));return l`<header>
      <h2>MPEG’s metrics</h2>
      <span class="hint">Peak ${Number(t.peak.toPrecision(6))}</span>
    </header>
    <dl class="metrics">${s.toSpliced(2,0,Q("Hausdorff","The largest distance to the other cloud, in the files\u2019 unit",G(t.hausdorff)))}</dl>
    <p class="hint">${A(e.points)} points against ${A(r.points)}</p>`}function hn({chamfer:t,threshold:r,precision:e,recall:s,f_score:n,yuv_psnr:i,forward:o,backward:a}){if(!o||!a)return f;let c=u=>u===void 0?"\u2013":G(u),d=u=>u?.toFixed(4)??"\u2013",p=(u,[h,g])=>l`<div><dt>${u}</dt><dd>${h}</dd><dd>${g}</dd></div>`,m=[o,a];return l`<details>
    <summary>More metrics</summary>
    <dl class="further">
      ${Q("Chamfer","The sum of the two directions\u2019 mean squared distances",c(t))}
      ${i===void 0?f:Q("YUV","(6 Y + Cb + Cr) / 8",ae(i),"dB")}
      ${Q("Threshold","The distance within which a point counts toward precision and recall",c(r))}
      ${Q("Precision","The share of distorted points near the reference",d(e))}
      ${Q("Recall","The share of reference points near the distorted cloud",d(s))}
      ${Q("F-score","The harmonic mean of precision and recall",d(n))}
    </dl>
    <dl class="directions">
      ${p("From the",["reference","distorted"])}
      ${un.map(([u,h])=>p(h,m.map(g=>c(g[u]))))}
      ${Zt.filter(([u])=>o[u]!==void 0).map(([u,h])=>p(`${h}, dB`,m.map(g=>ae(g[u]))))}
    </dl>
  </details>`}function fn({notes:t,faults:r=[]}){let e=t.filter(s=>r.every(({message:n})=>n!==s));return e.length===0?f:l`<details>
    <summary>Notes (${e.length})</summary>
    <ul class="notes" aria-label="Notes">${e.map(s=>l`<li>${s}</li>`)}</ul>
  </details>`}O();j();it();var ts=t=>`${JSON.stringify(t,null,2)}
`,Qe=({open:t})=>le(t?.path??"pointgrade");function Xe({overview:{references:t}}){let[{content:r,path:e}={content:"study",path:"study"}]=t;return t.length===1?le(e):t.every(s=>s.content===r)?le(r):"study"}function ss(t){B(`${Qe(t)}.json`,ts(t.open?.result))}function ns(t){B(`${Qe(t)}.csv`,t.state.study.csv(t.results.reports,t.open?.key))}function rs(t){let r=t.rows.map(({result:e,error:s,path:n,content:i,frame:o,codec:a,rate:c,sizes:d})=>({...e??{schema:1,distorted:{name:n},error:s?.message??"not scored"},...o===void 0?{}:{frame:o,rate:c},content:i,codec:a,bytes:d.total}));B(`${Xe(t)}-results.json`,ts(r))}function is(t){B(`${Xe(t)}-results.csv`,t.state.study.csv(t.results.reports))}async function os(t,r){B(`${Qe(t)}.png`,await r.toBlob())}async function ut(t,r,e){B(`${Qe(t)}-${e==="reference"?"reference-":""}heatmap.ply`,await r.toPly(e))}var ye,we,me=class extends M{constructor(){super(...arguments);this.isOpen=!1;k(this,ye,()=>{this.isOpen=!1});k(this,we,e=>{(e instanceof KeyboardEvent&&e.key==="Escape"||!this.contains(e.target))&&$(this,ye).call(this)})}connectedCallback(){super.connectedCallback();for(let e of["pointerdown","keyup"])addEventListener(e,$(this,we))}disconnectedCallback(){super.disconnectedCallback();for(let e of["pointerdown","keyup"])removeEventListener(e,$(this,we))}render(){let{session:e,view:s}=this,n=!e.scores.isCurrent,i=(a,c,d,p=!1)=>l`<button class="item" aria-label=${a} ?disabled=${p} @click=${te(e,d)}>${a} <small>${c}</small></button>`,o=()=>{this.isOpen=!this.isOpen};return l`<button class="small" aria-expanded=${this.isOpen} ?disabled=${!e.open?.result} @click=${o}>
        ${x("save")}Export
      </button>
      <div class="dropdown" ?hidden=${!this.isOpen} @done=${$(this,ye)}>
        ${i("JSON","Score, metrics and features",()=>ss(e))}
        ${i("CSV","The same, for a spreadsheet",()=>ns(e))}
        ${i("PNG","The view with its legend",()=>os(e,s),n||!!s.drawingError)}
        ${i("Distorted PLY","The map, for CloudCompare",()=>ut(e,s,"distorted"),n)}
        ${i("Reference PLY","The map on the original",()=>ut(e,s,"reference"),n)}
      </div>`}};ye=new WeakMap,we=new WeakMap,y([ie({attribute:!1})],me.prototype,"view",2),y([E()],me.prototype,"isOpen",2),me=y([R("grade-exports")],me);O();j();O();j();_e();var gn={},ke=de(class extends V{constructor(){super(...arguments),this.ot=gn}render(t,r){return r()}update(t,[r,e]){if(Array.isArray(r)){if(Array.isArray(this.ot)&&this.ot.length===r.length&&r.every((s,n)=>s===this.ot[n]))return U}else if(this.ot===r)return U;return this.ot=Array.isArray(r)?Array.from(r):r,this.render(r,e)}});it();var vn={score:"Score",d1_psnr:"D1",d2_psnr:"D2",y_psnr:"Luma"},bn=8,X=class extends M{constructor(){super(...arguments);this.measure="score";this.width=0;this.#e=0;this.#t=matchMedia("(prefers-color-scheme: dark)");this.#s=new ResizeObserver(([e])=>{requestAnimationFrame(()=>Object.assign(this,{width:Math.floor(e.contentRect.width)}))})}#e;#t;#s;connectedCallback(){super.connectedCallback(),this.#s.observe(this),this.#t.addEventListener("change",this.refresh)}disconnectedCallback(){super.disconnectedCallback(),this.#s.disconnect(),this.#t.removeEventListener("change",this.refresh)}async scheduleUpdate(){let e=this.#e-performance.now();e>0&&await new Promise(n=>setTimeout(n,e));let s=performance.now();super.scheduleUpdate(),this.#e=performance.now()+bn*(performance.now()-s)}request(e=""){let{open:s}=this.session,{color:n,backgroundColor:i}=getComputedStyle(this);return{metric:this.measure,content:s?.content??"",anchor:e,open:s?.key,width:this.width,ink:n,paper:i}}buttons(e,s,n){let i=()=>B(`${Xe(this.session)}-${s}.svg`,n??"");return l`<div class="buttons">
      ${J(e,vn,this.measure,o=>Object.assign(this,{measure:o}))}
      ${$e("SVG",i,!n)}
    </div>`}picture(e){let s=()=>document.adoptNode(new DOMParser().parseFromString(e,"image/svg+xml").documentElement);return l`<div class="plot" @click=${this.#n}>${ke([e],s)}</div>`}#n({currentTarget:e,clientX:s,clientY:n}){let i=[...e.querySelectorAll(".point")].map(a=>{let{x:c,y:d,width:p,height:m}=a.getBoundingClientRect();return{key:Number(a.dataset.id),distance:Math.hypot(c+p/2-s,d+m/2-n)}}),[o]=i.sort((a,c)=>a.distance-c.distance);o&&this.session.show(o)}};y([E()],X.prototype,"measure",2),y([E()],X.prototype,"width",2);var as=new Intl.NumberFormat("en-US",{minimumFractionDigits:2,maximumFractionDigits:2,signDisplay:"exceptZero"}).format,ls=t=>[t,W(t,30)],se,cs,mt,Se=class extends X{constructor(){super(...arguments);k(this,se);this.anchor=""}render(){let{session:e}=this,{rows:s,open:n}=e,i=s.filter(({sizes:b,codec:C})=>b.total!==void 0&&C);if(i.length===0)return l`<h2>Rate and quality</h2>${$n}`;let o=[...new Set(i.map(({codec:b})=>b))],a=[...new Set(i.map(({content:b})=>b))],c=o.includes(this.anchor)?this.anchor:o[0],{svg:d,left_out:p,bd_rates:m}=e.state.study.rates(e.results.reports,this.request(c)),u=b=>{let C=s.filter(q=>q.content===b);e.show(C.find(({codec:q,rate:rt})=>q===n?.codec&&rt===n.rate)??C[0])},h=m.filter(({rate:b})=>b.content===n?.content),g=m.filter(({rate:b})=>b.content===void 0);return l`<header><h2>Rate and quality</h2>${this.buttons("Measure","plot",d)}</header>
      ${a.length>1?H("Content",a.map(ls),n?.content??"",u):f}
      ${d&&this.width>0?this.picture(d):f}
      ${p>0?l`<p class="hint">Left out, for want of a size, a codec or a finite value: ${A(p)} of the scored files.</p>`:f}
      ${o.length>1?v(this,se,cs).call(this,H("Anchor",o.map(ls),c,b=>Object.assign(this,{anchor:b})),h):f}
      ${g.length>0?l`<h3>Mean of ${A(a.length)} contents</h3>${v(this,se,mt).call(this,g,"means")}`:f}`}};se=new WeakSet,cs=function(e,s){return l`<header><h3>BD-rate</h3>${e}</header>
      ${v(this,se,mt).call(this,s,"")}
      <p class="hint">Below zero, a codec needs fewer bits than the anchor for the same quality.</p>`},mt=function(e,s){let n=this.measure==="score"?"in score":"dB",{isBusy:i}=this.session.scores;function o({has_little_overlap:a,rate:{codec:c,percent:d,bd_psnr:p,overlap:m=1,reason:u,note:h}}){let g=[p===void 0?void 0:`${as(p)} ${n} at equal bits`,a?`The curves share only ${Math.round(100*m)}% of their span of quality`:void 0,u&&i?"Still scoring":u,h];return l`<div>
        <dt>${c}</dt>
        <dd><b>${d===void 0?"\u2013":`${as(d)}%`}</b></dd>
        ${g.map(b=>b?l`<dd class="hint">${b}</dd>`:f)}
      </div>`}return l`<dl class="bd-rates ${s}">${e.map(o)}</dl>`},y([E()],Se.prototype,"anchor",2),Se=y([R("grade-plot")],Se);var $n=l`<div class="invitation">
  <p>Give the files their sizes, and each codec gets a curve and a BD-rate.</p>
  <ul>
    <li>Drop the bitstreams, named like their decodes: <code>a.bin</code> for <code>a.ply</code>.</li>
    <li>Or drop a CSV with the columns <code>distorted</code>, <code>bytes</code> and <code>codec</code>.</li>
    <li>Or type them into the table.</li>
  </ul>
</div>`;O();j();_e();var ds=(t,r,e)=>{let s=new Map;for(let n=r;n<=e;n++)s.set(t[n],n);return s},ps=de(class extends V{constructor(t){if(super(t),t.type!==z.CHILD)throw Error("repeat() can only be used in text expressions")}dt(t,r,e){let s;e===void 0?e=r:r!==void 0&&(s=r);let n=[],i=[],o=0;for(let a of t)n[o]=s?s(a,o):o,i[o]=e(a,o),o++;return{values:i,keys:n}}render(t,r,e){return this.dt(t,r,e).values}update(t,[r,e,s]){let n=Vt(t),{values:i,keys:o}=this.dt(r,e,s);if(!Array.isArray(n))return this.ut=o,i;let a=this.ut??=[],c=[],d,p,m=0,u=n.length-1,h=0,g=i.length-1;for(;m<=u&&h<=g;)if(n[m]===null)m++;else if(n[u]===null)u--;else if(a[m]===o[h])c[h]=Y(n[m],i[h]),m++,h++;else if(a[u]===o[g])c[g]=Y(n[u],i[g]),u--,g--;else if(a[m]===o[g])c[g]=Y(n[m],i[g]),pe(t,c[g+1],n[m]),m++,g--;else if(a[u]===o[h])c[h]=Y(n[u],i[h]),pe(t,n[m],n[u]),u--,h++;else if(d===void 0&&(d=ds(o,h,g),p=ds(a,m,u)),d.has(a[m]))if(d.has(a[u])){let b=p.get(o[h]),C=b!==void 0?n[b]:null;if(C===null){let q=pe(t,n[m]);Y(q,i[h]),c[h]=q}else c[h]=Y(C,i[h]),pe(t,n[m],C),n[b]=null;h++}else Ve(n[u]),u--;else Ve(n[m]),m++;for(;h<=g;){let b=pe(t,c[g+1]);Y(b,i[h]),c[h++]=b}for(;m<=u;){let b=n[m++];b!==null&&Ve(b)}return this.ut=o,We(t,c),U}});it();var yn=["d1_psnr","d2_psnr","y_psnr"],Ze=50,wn={weak:"Guessed",guess:"Guessed from the path",table:"From a table",user:"Typed"};function ht(t){return({result:r})=>r?.metrics[t]===null?Number.MAX_VALUE:r?.metrics[t]}var Pe,P,ft,us,ms,hs,fs,gs,vs,bs,$s,he=class extends M{constructor(){super(...arguments);k(this,P);this.order=null;k(this,Pe,{File:({path:e})=>e,Score:({result:e})=>e?.score,"D1 dB":ht("d1_psnr"),"D2 dB":ht("d2_psnr"),"Y dB":ht("y_psnr"),Codec:({codec:e})=>e,Bytes:({sizes:e})=>e.total,"Bits/point":e=>v(this,P,ft).call(this,e)})}render(){let{session:e,turned:s}=this,{rows:n,open:i,overview:o}=e,[a,c]=[v(this,P,hs).call(this),ve(n.map(({path:g})=>g))],d=Math.ceil(n.length/Ze),p=Math.floor((i?a.indexOf(i):0)/Ze),m=Math.min(s&&s.open===i?.key?s.page:p,d-1),u=a.slice(m*Ze,(m+1)*Ze),h=o.references.length>1;return l`<header>
        <h2 id="results">Results</h2>
        ${v(this,P,us).call(this)}
        <div class="buttons">
          ${$e("All as CSV",te(e,()=>is(e)))}
          ${$e("All as JSON",te(e,()=>rs(e)))}
        </div>
      </header>
      ${o.loose_ends.length>0?l`<ul class="loose-ends">${o.loose_ends.map(g=>l`<li>${g}</li>`)}</ul>`:f}
      <div class="scroller">
        <table aria-labelledby="results">
          <thead>
            <tr>
              ${Object.keys($(this,Pe)).map(g=>v(this,P,fs).call(this,g))}
              ${h?l`<th scope="col" class="text">Reference</th>`:f}
              <td></td>
            </tr>
          </thead>
          <tbody>${ps(u,({key:g})=>g,g=>v(this,P,gs).call(this,g,c(g.path),h))}</tbody>
        </table>
      </div>
      ${d>1?v(this,P,ms).call(this,m,d):f}`}};Pe=new WeakMap,P=new WeakSet,ft=function({sizes:e,result:s}){return e.total&&s?this.session.wasm.bits_per_point(e.total,s.reference.points):void 0},us=function(){let{rows:e,scores:s}=this.session,[n,i]=[e.filter(({result:c})=>c).length,e.filter(({error:c})=>c).length],o=e.some(({job:c,result:d,error:p})=>c&&!d&&!p),a=s.stopped?l`<button class="link" @click=${()=>s.resume()}>Resume</button>`:l`<button class="link" @click=${()=>s.stop()}>Stop</button>`;return l`<p class="hint">
      ${A(n)} of ${A(e.length)} scored${i>0?`, ${A(i)} failed`:""}
      ${o?a:f}
    </p>`},ms=function(e,s){let n=i=>()=>{this.turned={page:e+i,open:this.session.state.open}};return l`<div class="buttons pager">
      <button class="small" aria-label="Previous page" ?disabled=${e===0} @click=${n(-1)}>${x("previous")}</button>
      <span class="hint">Page ${e+1} of ${s}</span>
      <button class="small" aria-label="Next page" ?disabled=${e===s-1} @click=${n(1)}>${x("next")}</button>
    </div>`},hs=function(){let{rows:e}=this.session;if(!this.order)return e;let{column:s,sign:n}=this.order,i=e.map(o=>({row:o,value:$(this,Pe)[s](o)}));return i.sort(({value:o},{value:a})=>o===void 0||a===void 0?+(o===void 0)-+(a===void 0):n*(typeof o=="number"?o-Number(a):qe(o,String(a)))),i.map(({row:o})=>o)},fs=function(e){let s=this.order?.column===e?this.order.sign:0,n=()=>{this.order={column:e,sign:-s||1},this.turned={page:0,open:this.session.state.open}};return l`<th scope="col" class=${e==="Codec"?"text":""} aria-sort=${["descending","none","ascending"][s+1]}>
      <button @click=${n}>${e}</button>
    </th>`},gs=function(e,s,n){let{session:i}=this,[o,a]=[i.file(e),v(this,P,ft).call(this,e)],c=({target:m})=>{m.closest("input, select, .quiet")||(i.show(e),document.querySelector("point-grade")?.scrollIntoView({block:"nearest"}))},d=()=>i.edit(`removing ${s}`,{kind:"remove",key:e.key}),p=()=>B(N(e.path),o);return l`<tr aria-current=${e.key===i.state.open} @click=${c}>
      <th scope="row"><button title=${e.path}>${s}</button></th>
      ${v(this,P,vs).call(this,e)} ${ke([e,s],()=>v(this,P,bs).call(this,e,s))}
      <td>${a===void 0?"\u2013":G(a)}</td>
      ${n?l`<td class="text">${ke([e,s],()=>v(this,P,$s).call(this,e,s))}</td>`:f}
      <td>
        ${i.made.has(o)?l`<button class="quiet" aria-label="Download ${s}" title="Download" @click=${p}>${x("save")}</button>`:f}
        <button class="quiet" aria-label="Remove ${s}" title="Remove" @click=${d}>${x("close")}</button>
      </td>
    </tr>`},vs=function({result:e,error:s,job:n}){let{scores:i}=this.session;if(s)return l`<td colspan="4" class="failed">${s.message}</td>`;if(!e){let a=i.isRunning(n)?"Scoring\u2026":i.stopped?"Canceled":"Waiting";return l`<td colspan="4">${n?a:"No reference"}</td>`}let o=e.faults?.map(({message:a})=>a).join(" ");return l`<td>
        ${o?l`<span class="flag" role="img" aria-label=${o} title=${o}>!</span>`:f}
        <b class="dot grade-${Math.round(e.score)}">${e.score.toFixed(2)}</b>
      </td>
      ${yn.map(a=>l`<td>${ae(e.metrics[a])}</td>`)}`},bs=function(e,s){let{session:n}=this,{key:i,codec:o,codec_basis:a,sizes:c,size_source:d}=e,p=h=>{let g=n.rows.filter(b=>b.key===i||ce(b,e)).map(({key:b})=>b);n.edit("the typed codec",{kind:"codec",keys:g,codec:D(h)})},m=({target:h})=>n.edit("the typed size",{kind:"bytes",key:i,bytes:h.valueAsNumber||void 0}),u=d==="typed"?"Typed":`From ${d}`;return l`<td class="text">
        <input class=${a} placeholder="–" aria-label="Codec of ${s}" title="${o}: ${wn[a]}"
          .value=${L(o)} @change=${p} />
      </td>
      <td>
        <input type="number" step="any" placeholder="–" aria-label="Bytes of ${s}"
          .value=${L(c.total===void 0?"":String(Number(c.total.toFixed(3))))} @change=${m} />
        ${d?l`<small class="source" title=${u}>${d===e.path?"this file":W(N(d),16)}</small>`:f}
      </td>`},$s=function({key:e,frame:s,original:n},i){let{session:o}=this,{references:a}=o.overview;if(s!==void 0&&n)return l`<span title=${n.path}>${W(N(n.path),28)}</span>`;let c=ve(a.map(({path:p})=>p));return l`<select aria-label="Reference of ${i}" @change=${p=>{let m=Number(D(p));o.edit("the change of reference",m?{kind:"reference",key:e,reference:m}:{kind:"role",key:e,role:"reference"})}}>
      <option disabled .selected=${L(!n)}>None</option>
      ${a.map(p=>l`<option value=${p.key} .selected=${L(p.key===n?.key)}>${W(c(p.path),28)}</option>`)}
      <option value="0">It is a reference</option>
    </select>`},y([E()],he.prototype,"order",2),y([E()],he.prototype,"turned",2),he=y([R("grade-table")],he);O();j();var ys={ArrowLeft:-1,ArrowRight:1,",":-1,".":1},T,Ee,Re,Ae,Te,ks,Ss,xe=class extends X{constructor(){super(...arguments);k(this,T);this.isPlaying=!1;k(this,Ae,e=>{let s=e.key.startsWith("Arrow")?"input, select, point-grade":"input:not([type=radio]), select";e.altKey||e.ctrlKey||e.metaKey||e.target.closest(s)||!ys[e.key]||(e.preventDefault(),this.isPlaying=!1,v(this,T,Re).call(this,ys[e.key]))});k(this,Te)}connectedCallback(){super.connectedCallback(),addEventListener("keydown",$(this,Ae))}disconnectedCallback(){super.disconnectedCallback(),removeEventListener("keydown",$(this,Ae)),this.isPlaying=!1}render(){let{session:e}=this,s=$(this,T,Ee),n=e.state.study.frames(e.results.reports,this.request()),[i]=s.filter(({result:o})=>o).sort((o,a)=>ws(o)-ws(a));return l`<header>
        <h2>Frames</h2>
        <div class="buttons">
          <button class="small" aria-label="Previous frame" title="Previous frame (←)" @click=${()=>v(this,T,Re).call(this,-1)}>${x("previous")}</button>
          <button class="small play" @click=${v(this,T,ks)}>${this.isPlaying?"Pause":"Play"}</button>
          <button class="small" aria-label="Next frame" title="Next frame (→)" @click=${()=>v(this,T,Re).call(this,1)}>${x("next")}</button>
        </div>
        <p class="hint">
          Frame ${e.open?.frame}, one of ${A(s.length)}.
          ${i?l`<button class="link" @click=${()=>e.show(i)}>Worst: frame ${i.frame}</button>`:f}
        </p>
        ${this.buttons("Measure over frames","frames",n)}
      </header>
      ${this.width>0?this.picture(n):f}`}};T=new WeakSet,Ee=function(){let{rows:e,open:s}=this.session;return e.filter(n=>s&&ce(n,s)).sort((n,i)=>(n.frame??0)-(i.frame??0))},Re=function(e){let s=$(this,T,Ee),n=s[s.findIndex(({key:i})=>i===this.session.state.open)+e];return n&&this.session.show(n),n!==void 0},Ae=new WeakMap,Te=new WeakMap,ks=async function(){let{session:e}=this,s={};ge(this,Te,s),this.isPlaying=!this.isPlaying;let n=()=>this.isPlaying&&$(this,Te)===s;for(n()&&$(this,T,Ee).at(-1)===e.open&&e.show($(this,T,Ee)[0]);n();)await v(this,T,Ss).call(this),n()&&!v(this,T,Re).call(this,1)&&(this.isPlaying=!1)},Ss=async function(){let{session:e}=this,s=document.querySelector("point-grade"),n=()=>e.scores.isRunning(e.open?.job)||e.scores.isCurrent&&s?.map!=="none"&&!s?.legend;do await new Promise(requestAnimationFrame);while(this.isPlaying&&n());await new Promise(requestAnimationFrame)},y([E()],xe.prototype,"isPlaying",2),xe=y([R("grade-timeline")],xe);var ws=({result:t})=>t?.score??5;O();j();Ie();Et();Ge();Ys();function Ps(t,r,e){return At(async s=>(await s.startReaders(),Tt(s,t,"cloud",e,({name:n,content:i})=>s.call("readers","encode_draco",[n,i,r]))),e)}async function et(t,r,e){let[s,n,{study:i}]=[t.wasm.draco_ladder(e),new AbortController,t.state],o=[];try{for(let d of s){t.task={name:`Compressing, ${o.length+1} of ${s.length}\u2026`,controller:n},t.changed();let p=await Ps(r,d,n.signal);o.push(new File([p],`draco/${le(r.name)}-${d}bits.drc`))}if(t.state.study!==i)return;for(let d of o)t.made.add(d);let a=je(t,{...t.blank(),settings:t.state.settings},r,o),c=a.study.overview().pairs[Math.floor(o.length/2)].key;t.commit("Compress",{...a,open:c,sample:void 0})}catch(a){n.signal.aborted||t.report(a)}finally{t.task=void 0,t.changed()}}var kn={color_lost:K.color,reflectance_lost:K.reflectance,misaligned:K.align},_,xs,gt,Es,Rs,As,Oe=class extends M{constructor(){super(...arguments);k(this,_)}connectedCallback(){super.connectedCallback(),this.session.addEventListener("progress",this.refresh)}disconnectedCallback(){super.disconnectedCallback(),this.session.removeEventListener("progress",this.refresh)}render(){let{session:e}=this,s=e.task?void 0:e.open?.result,{screen:n}=e.state.settings,i=o=>e.configure({screen:o});return l`<section class="card verdict">
      <h2>Predicted opinion score</h2>
      <div class="headline" aria-live="polite">${s?Sn(s):v(this,_,xs).call(this)}</div>
      ${Pn(s)} ${s?v(this,_,Es).call(this,s):f} ${v(this,_,Rs).call(this)} ${v(this,_,As).call(this)}
      <div title="Score for a viewer who sees the whole cloud this many pixels across">
        ${ue("Screen",n,i,{placeholder:"any",unit:"pixels across"})}
      </div>
    </section>`}};_=new WeakSet,xs=function(){let{session:e}=this,{open:s,scores:n,task:i}=e,o=(a,c,d)=>l`<div class="pending">
          <span aria-hidden="true">${a}</span>
          <progress aria-label="Scoring" value=${c??f}></progress>
        </div>
        <button @click=${d}>Cancel</button>`;if(i)return o(i.name,void 0,()=>i.controller.abort());if(n.isRunning(s?.job))return o(`${oe(n.progress.stage)}\u2026`,n.progress.fraction,()=>n.stop());if(s?.error){let a=e.errors.includes(s.error.message);return l`<p class="pending">Not scored. ${a?"":s.error.message}</p>`}return s?.job?l`<p class="pending">Canceled.</p><button @click=${()=>n.resume()}>Score again</button>`:e.state.sample?l`<p class="pending">Making the sample…</p>`:l`<p class="pending">Now add the ${s?"reference":"distorted cloud"}.</p>`},gt=function(e){let{session:s}=this,{settings:n}=s.state;return!e||e.isOn(n)?f:l`<button class="small" @click=${()=>s.configure(e.set(n,!0))}>${e.offer}</button>`},Es=function({faults:e=[]}){return e.length===0?f:l`<ul class="faults" aria-label="Faults">
      ${e.map(({code:s,message:n})=>l`<li><p>${n}</p>${v(this,_,gt).call(this,kn[s])}</li>`)}
    </ul>`},Rs=function(){let{session:e}=this,{settings:s}=e.state;return Object.values(K).filter(i=>i.isOn(s)).map(({said:i,set:o})=>l`<p class="adjusted">
        ${i} <button class="link" @click=${()=>e.configure(o(s,!1))}>Turn off</button>
      </p>`)},As=function(){let{session:e,points:s}=this,{lone:n,open:i,task:o}=e;return i?.error instanceof Be&&i.error.kind==="splats"?v(this,_,gt).call(this,K.splats):!n||!s||o?f:l`<div class="offer">
      <p>Or see how small this cloud can get and still look right.</p>
      <button class="primary" @click=${()=>et(e,n.file,s)}>Compress</button>
    </div>`},y([ie({attribute:!1})],Oe.prototype,"points",2),Oe=y([R("grade-verdict")],Oe);function Sn({score:t,interval:[r,e]}){return l`<span class="score" data-testid="score">${t.toFixed(2)}</span>
    <p>
      <strong class="grade grade-${Math.round(t)}">${Ct(t)}</strong>
      <span title="Nine in ten viewing tests would rate it within this range">90% interval ${r.toFixed(1)} to ${e.toFixed(1)}</span>
    </p>`}function Pn(t){let r=s=>`${25*(s-1)}%`,e=({score:s,interval:[n,i]})=>l`<span class="interval" .style=${`left: ${r(n)}; right: ${r(6-i)}`}></span>
      <span class="marker" .style=${`left: ${r(s)}`}></span>`;return l`<div class="scale" role="img" aria-label="The scale runs from 1, bad, to 5, excellent">
    <div class="track ${t?`grade-${Math.round(t.score)}`:""}">${t?e(t):f}</div>
    <div class="ticks">${De.map((s,n)=>l`<span><b>${n+1}</b>${s}</span>`)}</div>
  </div>`}var Os={none:"True color",quality:"Quality",overall:"Overall",color:"Color",curvature:"Curvature",roughness:"Roughness",geometry:"Geometry"},xn=(({color:t,...r})=>r)(Os),Ts={"color-and-map":"Color and map","side-by-side":"Side by side",wipe:"Wipe",flip:"Flip"},En=Object.entries({auto:"Auto",x:"X",y:"Y",z:"Z","-x":"\u2212X","-y":"\u2212Y","-z":"\u2212Z"}),Rn=Object.entries({auto:"Auto",on:"On",off:"Off"}),Me,Fe,S,ne,vt,Ms,Fs,I,tt,Cs,Ns,fe=class extends M{constructor(){super(...arguments);k(this,S);k(this,Me,"color-and-map");k(this,Fe);k(this,I,async e=>{await Object.assign(this.view,e).updateComplete,this.refresh()})}render(){let{session:e,view:s}=this,{rows:n,open:i,scores:o}=e,a=n.length>1||n[0]?.sizes.total!==void 0||e.overview.loose_ends.length>0,c=!o.shown&&!$(this,S,ne),d=this.lone?.file===e.lone?.file?this.lone?.points:void 0;return l`<div class="columns ${a?"many":""}">
      <div>
        <section class="stage" aria-label="View">
          <div class="toolbar">${s&&!$(this,S,ne)?v(this,S,Cs).call(this,s):f}</div>
          <div class="screen">
            <point-grade class=${c?"waiting":""} map="quality" layout="color-and-map" background="#24262e"
              @load=${v(this,S,Ms)} @map-load=${this.refresh} @view-change=${this.refresh} @error=${v(this,S,Fs)}></point-grade>
            ${c?l`<p>${o.isRunning(i?.job)||e.state.sample?"Working\u2026":"No picture"}</p>`:f}
          </div>
          <div class="toolbar options">${s&&!s.drawingError?v(this,S,Ns).call(this,s):f}</div>
        </section>
        ${i?.frame===void 0?f:l`<grade-timeline class="card" .session=${e}></grade-timeline>`}
        ${a?l`<grade-table class="card" .session=${e}></grade-table>`:f}
      </div>
      <div>
        <grade-verdict .session=${e} .points=${d}></grade-verdict>
        ${a?l`<grade-plot class="card" .session=${e}></grade-plot>`:f}
        ${s&&o.shown?Qt(s,$(this,I)):f}
        <grade-details class="card" .session=${e}></grade-details>
      </div>
    </div>`}firstUpdated(){queueMicrotask(this.refresh)}updated(){let{scores:e,open:s,state:n}=this.session,[i,o,{shown:a}]=[this.view,$(this,S,ne),e],c=n.sample||i.reference===s?.job?.reference,d=s?"distorted":"reference",p={reference:c?i.reference:null,distorted:null};a?Object.assign(p,{reference:a.reference,distorted:a.distorted}):o&&Object.assign(p,{reference:null,[d]:o});let{reference:m}=p,u=s?.frame===void 0?void 0:s.content;m!==i.reference&&(i.keepCamera=u!==void 0&&u===$(this,Fe),m&&ge(this,Fe,u)),Object.assign(i,{...p,precomputed:a?.comparison??null}),i.layout in Ts&&ge(this,Me,i.layout);let h=o?d:$(this,Me);i.layout!==h&&$(this,I).call(this,{layout:h}),i.map==="color"&&!$(this,S,vt)&&v(this,S,tt).call(this,"quality")}};Me=new WeakMap,Fe=new WeakMap,S=new WeakSet,ne=function(){let{session:e}=this,s=e.open?.job?void 0:e.open??e.reference;return s&&!e.broken.has(e.file(s))?e.file(s):void 0},vt=function(){let e=this.session.scores.shown?.comparison.result;return!e||"patch.forward.color.mean"in e.features},Ms=function({detail:e}){let s=e.reference??e.distorted;this.lone=s?{file:$(this,S,ne),points:s.points}:void 0,this.refresh()},Fs=function({detail:e}){$(this,S,ne)&&e.file&&this.session.broken.add($(this,S,ne)),this.session.report(e)},I=new WeakMap,tt=function(e){let{layout:s,mapOn:n,map:i,threshold:o}=this.view;$(this,I).call(this,{map:e,mapOn:n==="neither"?"both":n,layout:e==="none"&&s==="color-and-map"?"side-by-side":s,threshold:e==="quality"==(i==="quality")?o:0})},Cs=function(e){let s=$(this,S,vt)?Os:xn,n=i=>{$(this,I).call(this,{layout:i}),i==="color-and-map"&&e.map==="none"&&v(this,S,tt).call(this,"quality")};return[J("Map",s,e.map,i=>v(this,S,tt).call(this,i)),J("Layout",Ts,e.layout,n),l`<grade-exports .session=${this.session} .view=${e}></grade-exports>`]},Ns=function(e){return l`<label class="field">
        <span>Point size</span>
        <input type="range" min="0.2" max="3" step="0.1" .value=${String(e.pointSize)}
          @input=${s=>$(this,I).call(this,{pointSize:D(s)})} />
      </label>
      <label class="field">
        <span>Background</span>
        <input type="color" .value=${e.background}
          @input=${s=>$(this,I).call(this,{background:D(s)})} />
      </label>
      ${H("Up axis",En,e.up,s=>$(this,I).call(this,{up:s}))}
      ${H("Depth shading",Rn,e.shading,s=>$(this,I).call(this,{shading:s}))}
      <button class="small" @click=${()=>e.resetCamera()}>Reset camera</button>`},y([xt("point-grade")],fe.prototype,"view",2),y([E()],fe.prototype,"lone",2),fe=y([R("grade-inspector")],fe);O();var bt=3;function $t({overview:t}){return!t.has_typed_values||confirm("Leave this study? You have typed sizes or codecs into it.")}function _s(t){let{errors:r,notices:e,overview:s}=t;function n(i,o){let a=o.length>bt?[`And ${o.length-bt} more.`]:[];return l`<div class="message ${i}">
      <div role=${i}>${[...o.slice(0,bt),...a].map(c=>l`<p>${c}</p>`)}</div>
      <button class="quiet" aria-label="Dismiss" @click=${()=>t.dismiss()}>${x("close")}</button>
    </div>`}return[r.length>0?n("alert",r):f,e.length>0?n("status",e):f,s.question?An(t,s.question):f]}function An(t,{kind:r,key:e}){let{overview:s,rows:n}=t,i=s.references.find(h=>h.key===e),o=n.find(h=>h.key===e),a=l`<b>${N((i??o)?.path??"")}</b>`,c=(h,g)=>l`<button class="small" @click=${g}>${h}</button>`,d=()=>t.edit("the answer",{kind:"confirm"}),p=(h,...g)=>l`<div class="message question"><p role="status">${h}</p><div class="buttons">${g}</div></div>`;if(r==="reference"){let h=t.open?.job?t.open:n[0];return p(l`The names do not say which cloud is the original. Is it ${a}? The score depends on it.`,c("Yes",d),h?c(`No, it is ${N(h.path)}`,()=>t.edit("the swap",{kind:"swap",key:h.key})):f)}let m=c("Start anew with it",()=>$t(t)&&t.edit("starting anew",{kind:"start-anew"}));if(i)return p(l`${a} was added as another reference, with its own decodes.`,c("Keep both",d),m);let u=o?.original?l`Is it a version of <b>${N(o.original.path)}</b>?`:"Is it a decode whose reference you will choose in the table?";return p(l`${a} is named unlike the clouds here. ${u}`,c("Yes",d),m,c("Make it another reference",()=>t.edit("the change of role",{kind:"role",key:e,role:"reference"})))}O();function yt(t,r){let e=r?.closest("[data-role]")?.dataset.role;if(!e)return{kind:"anywhere"};let s=e==="reference"?t.reference:t.rows.length===1?t.open:void 0;return{kind:"box",role:e,shown:s?.key}}function Ls(t){let{reference:r,rows:e,open:s}=t,n=r?.basis==="guess"||r?.basis==="weak";function i(d,p,m){let u=({currentTarget:g})=>{let b=yt(t,g);ee({multiple:!0},C=>Ue(t,C,b))},h=m?N(m):"Drop or choose a file";return l`<button class="slot ${m?"":"empty"}" data-role=${d} title=${m??""} aria-label="${p} ${h}" @click=${u}>
      <span>${p}${d==="reference"&&n&&s?l`<i> · guessed</i>`:f}</span>
      ${Kt(h)}
    </button>`}function o(){let d=e.filter(h=>h.reference===s?.reference),p=ve(e.map(({path:h})=>h)),m=d.map(({key:h,path:g})=>[String(h),W(p(g),36)]),u=h=>t.show({key:Number(h)});return l`<div class="slot" data-role="distorted">${H("Distorted",m,String(s?.key),u)}</div>`}let a=(s??r)?.key,c=()=>a!==void 0&&t.edit("the swap",{kind:"swap",key:a});return l`<div class="pair">
    ${i("reference","Reference",r?.path)}
    <button class="quiet" aria-label="Swap reference and distorted" title="Swap" @click=${c}>${x("swap")}</button>
    ${e.length>1?o():i("distorted","Distorted",s?.path)}
  </div>`}function Ds(t,{distortion:r,strength:e}){let s=te(t,async()=>et(t,await lt(),at));return l`<div class="sample">
    ${J("Distortion",Ut,r,n=>be(t,{distortion:n}))}
    <label class="field">
      <span>Strength</span>
      <input type="range" min="0" max="1" step="0.05" .value=${String(e)}
        @change=${n=>be(t,{strength:Number(D(n))})} />
    </label>
    <button class="small" title="Try Draco at several sizes" ?disabled=${!t.open} @click=${s}>Compress</button>
  </div>`}O();var Bs=l`<img alt="" src=${document.querySelector("link[rel=icon]")?.href} />`,Gs=l`<div class="introduction">
  <h2>How good is this point cloud?</h2>
  <p>
    See how people would rate it against its original, from 1 to 5, and where the quality was lost.
    It all happens in your browser: your files are never uploaded.
  </p>
</div>`,Is=l`<dl class="uses">
  <div>
    <dt>A score you can quote</dt>
    <dd>A predicted opinion score, learned from viewing tests, beside MPEG’s D1, D2 and color PSNR.</dd>
  </div>
  <div>
    <dt>A map of the damage</dt>
    <dd>The score of every part of the cloud. Fly to the worst regions, see what is wrong there, and click any point.</dd>
  </div>
  <div>
    <dt>A codec study in one drop</dt>
    <dd>A folder of decodes or frames gives a table, curves and BD-rates. One cloud alone can be compressed.</dd>
  </div>
</dl>`;var nt,F,qs,wt,st,Us,js,re=class extends Le{constructor(){super();k(this,F);this.failure="";this.dragging=!1;k(this,nt,v(this,F,qs).call(this));addEventListener("dragover",e=>v(this,F,wt).call(this,e)),addEventListener("drop",e=>v(this,F,wt).call(this,e)),addEventListener("dragleave",e=>{e.relatedTarget||(this.dragging=!1)}),addEventListener("beforeunload",e=>{this.session?.overview.has_typed_values&&e.preventDefault()})}createRenderRoot(){return this}render(){let{session:e,failure:s}=this,n=e&&!e.isEmpty?e:void 0;return l`<main class=${n?"working":"welcome"}>
      <h1>${Bs}pointgrade</h1>
      ${n?f:Gs}
      ${v(this,F,js).call(this,n)}
      ${s?l`<div class="message alert"><p role="alert">${s}</p></div>`:f}
      ${e?_s(e):f}
      ${n?l`<grade-inspector .session=${e}></grade-inspector>`:Is}
    </main>`}};nt=new WeakMap,F=new WeakSet,qs=async function(){try{let[e]=await Promise.all([Ot(),Z("warm_up",[]),Z("warm_up",[])]);this.session=new Je(e),this.session.addEventListener("change",()=>this.requestUpdate())}catch(e){this.failure=`pointgrade could not start. ${e.message}`}},wt=function(e){e.dataTransfer?.types.includes("Files")&&(e.preventDefault(),this.dragging=e.type==="dragover",e.type==="drop"&&v(this,F,st).call(this,Dt(e.dataTransfer),e.target))},st=async function(e,s){try{let[n]=await Promise.all([e,$(this,nt)]);this.session&&await Ue(this.session,n,yt(this.session,s))}catch(n){this.session?.report(n)}},Us=function(e){let s=e.target,n=[...s.files??[]];s.value="",n.length>0&&v(this,F,st).call(this,n)},js=function(e){let{session:s}=this,n=e?.state.sample,i=l`<p class="prompt">
      <strong>Drop point clouds here</strong>
      The reference, and one distorted cloud or many. Together or one at a time.
      <small>PLY, LAS, LAZ, Draco, PCD, E57, XYZ, NumPy or a LiDAR sweep</small>
    </p>`,o=a=>l`<button aria-label="Undo" title="Undo ${a.undoName}" @click=${()=>a.undo()}>${x("undo")}Undo</button>`;return l`<section class="drop ${this.dragging?"dragging":""}" aria-label="Files">
      ${e?n?Ds(e,n):Ls(e):i}
      <div class="buttons">
        <label class="button ${e?"":"primary"} ${s?"":"disabled"}">
          ${x("add")}${e&&!n?"Add files":"Choose files"}
          <input data-testid="files" type="file" multiple ?disabled=${!s} @change=${v(this,F,Us)} />
        </label>
        <button ?disabled=${!s} @click=${()=>ee({webkitdirectory:!0},a=>v(this,F,st).call(this,a))}>
          ${x("folder")}Folder
        </button>
        ${e?l`<button @click=${()=>$t(e)&&e.startOver()}>Start over</button>`:l`<button ?disabled=${!s} @click=${()=>s&&be(s)}>Try the sample</button>`}
        ${s?.undoName?o(s):f}
      </div>
    </section>`},y([E()],re.prototype,"session",2),y([E()],re.prototype,"failure",2),y([E()],re.prototype,"dragging",2),re=y([R("grade-page")],re);Ft();
/*! Bundled license information:

lit-html/directive.js:
lit-html/directives/repeat.js:
  (**
   * @license
   * Copyright 2017 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/directive-helpers.js:
lit-html/directives/live.js:
  (**
   * @license
   * Copyright 2020 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/directives/guard.js:
  (**
   * @license
   * Copyright 2018 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)
*/
